import { button } from "../../design/buttons";
import { el, setAttribute, setText } from "../../design/dom";
import { sentence } from "../../design/format";
import { rgba } from "../../side/paint/pen";
import type { Atlas } from "../atlas";
import type { Member } from "../engine/types";
import { inkOf, lookOf } from "../picture/looks";
import { duration } from "../units";

const MOST_ROWS = 200;

/** A body, or the name of a barycentre. */
interface Row {
  subject: number | string;
  depth: number;
}

/** Satellites come under what they orbit, in the order of the roster. */
function nested(roster: readonly Member[]): Row[] {
  const satellites = new Map<Row["subject"] | null, Row["subject"][]>();
  const put = (centre: Row["subject"] | null, subject: Row["subject"]) => {
    satellites
      .set(centre, satellites.get(centre) ?? [])
      .get(centre)
      ?.push(subject);
  };
  roster.forEach(({ primary, orbits }, body) => {
    if (primary === null && orbits !== null && !satellites.has(orbits)) put(null, orbits);
    put(primary ?? orbits, body);
  });
  const under = (centre: Row["subject"] | null, depth: number): Row[] =>
    (satellites.get(centre) ?? []).flatMap((subject) => [
      { subject, depth },
      ...under(subject, depth + 1),
    ]);
  return under(null, 0);
}

/** Who orbits whom, and with what period. */
export class BodyList {
  readonly root = el("ul", { class: "bodies", "aria-label": "Who orbits whom" });
  private rows: { body: number; node: HTMLElement; period: HTMLElement }[] = [];
  private roster: readonly Member[] = [];
  private shape = "";

  constructor(
    private readonly atlas: Atlas,
    private readonly choose: (name: string) => void,
  ) {}

  show(followed: number | undefined): void {
    const { roster } = this.atlas;
    if (roster !== this.roster) this.refresh(roster);
    this.roster = roster;
    for (const { body, node } of this.rows) setAttribute(node, "aria-pressed", body === followed);
  }

  private refresh(roster: readonly Member[]): void {
    const shape = JSON.stringify(
      roster.map(({ name, orbits, is_star }) => [name, orbits, is_star]),
    );
    if (shape !== this.shape) this.build(roster);
    this.shape = shape;
    const hubs = new Set(roster.map(({ primary }) => primary));
    for (const { body, period } of this.rows) {
      const periodS = roster[body]?.period_s;
      setText(period, periodS ? duration(periodS) : hubs.has(body) ? "" : "free");
    }
  }

  private build(roster: readonly Member[]): void {
    const rows = nested(roster);
    const known = new Set(this.roster.map(({ name }) => name));
    this.rows = [];
    const nodes = rows.slice(0, MOST_ROWS).map(({ subject, depth }) => {
      const member = typeof subject === "number" ? roster[subject] : undefined;
      if (!member) return el("small", {}, sentence(String(subject)));
      const [node, period] = [
        button(member.name, null, () => this.choose(member.name), "quiet"),
        el("small"),
      ];
      node.append(period);
      node.style.setProperty("--depth", String(depth));
      node.style.setProperty("--ink-of-body", rgba(inkOf(lookOf(member).pale)));
      this.rows.push({ body: Number(subject), node, period });
      return node;
    });
    const rest = roster.length - this.rows.length;
    if (rest > 0) nodes.push(el("small", {}, `And ${rest} more`));
    this.root.replaceChildren(...nodes.map((node) => el("li", {}, node)));
    const [added, ...others] = this.rows.filter(({ body }) => !known.has(roster[body]?.name ?? ""));
    if (others.length === 0) added?.node.scrollIntoView({ block: "nearest" });
  }
}
