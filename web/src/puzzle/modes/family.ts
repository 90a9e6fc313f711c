import { Chart } from "../../canvas/chart";
import type { Pen } from "../../canvas/pen";
import { button } from "../../design/buttons";
import { el, setAttribute } from "../../design/dom";
import { actions, fact, note, Slider, section, swatch } from "../../design/fields";
import { fixed } from "../../design/format";
import { COLOURS } from "../colours";
import { Errand } from "../engine/client";
import { tapeOf } from "../engine/referee";
import { GeneMap, type Strand, signed } from "../panels/geneMap";
import { VERDICT_WORDS } from "../panels/statePanel";
import type { Session } from "../session";
import { paintStart } from "../stage/craft";
import type { Birth, Family, Flight, Mutation, Portrait } from "../types";
import type { Mode } from "./mode";
import { asFinallyPlaced } from "./mutations";

const LAST_GENERATION = 200;
/** A draw in which both children mutate, so that the first sight shows every step. */
const FIRST_LITTER = 5;
const DASH = [2, 5];

interface Member extends Strand {
  birth?: Birth;
}

function membersOf({ parents, births }: Family): Member[] {
  const child = (birth: Birth) => ({
    portrait: birth.child,
    mutations: asFinallyPlaced(birth.mutations),
    birth,
  });
  return [
    { name: "Parent A", colour: COLOURS.cool, portrait: parents[0], mutations: [] },
    { name: "Parent B", colour: COLOURS.accent, portrait: parents[1], mutations: [] },
    { name: "Child 1", colour: COLOURS.violet, ...child(births[0]) },
    { name: "Child 2", colour: COLOURS.good, ...child(births[1]) },
  ];
}

function describeMutation({ from, to, change }: Mutation): string {
  const turns = to - from === 1 ? `turn ${to}` : `turns ${from + 1} to ${to}`;
  switch (change.kind) {
    case "tilt":
      return `angle ${signed(change.by)}° in ${turns}`;
    case "throttle":
      return `power ${signed(change.by)} in ${turns}`;
    case "replace":
      return `new command ${change.command.join(" ")} in ${turns}`;
    case "delay":
      return `${turns} put in`;
    case "skip":
      return `${turns} cut out`;
  }
}

function describeBirth({ share, blended, mutations }: Birth): string[] {
  const [first, second] = [share, 1 - share].map((part) => fixed(Math.abs(part), 2));
  const sum = `${share < 0 ? "−" : ""}${first} A ${share > 1 ? "−" : "+"} ${second} B`;
  return [
    `Crossover: ${sum}, scoring ${fixed(blended.score, 0)}`,
    `Mutation: ${asFinallyPlaced(mutations).map(describeMutation).join("; ") || "none"}`,
  ];
}

function describeEnd({ verdict, landed, fuel, distance_m }: Portrait): string {
  if (landed) return `Landed with ${fuel} l`;
  return VERDICT_WORDS[verdict] + (distance_m > 0 ? `, ${fixed(distance_m, 0)} m to go` : "");
}

/** Two parents from a generation of the genetic search, and what breeding makes of them. */
export class FamilyMode implements Mode {
  readonly dock: HTMLElement;
  readonly panel: HTMLElement;
  private level = "";
  private generation = 1;
  /** In the generation's ranking, from 1. */
  private readonly ranks: [number, number] = [1, 32];
  private litter = FIRST_LITTER;
  private members: readonly Member[] = [];
  private others: readonly Flight[] = [];

  private readonly breeding = new Errand(() => this.fetch());
  private readonly genes: GeneMap;
  private readonly charts = [new Chart("rotate"), new Chart("power")] as const;
  private readonly cards = el("div", "members");
  private readonly rankSliders = ([0, 1] as const).map(
    (parent) =>
      new Slider(
        `Parent ${"AB"[parent]}`,
        [1, 1],
        (rank) => {
          this.ranks[parent] = rank;
          this.breeding.request();
        },
        (rank) => `#${rank}`,
      ),
  );

  constructor(private readonly session: Session) {
    this.genes = new GeneMap(session.rules.max_turn, () => this.plot());
    const generation = new Slider("Generation", [1, LAST_GENERATION], (number) => {
      this.generation = number;
      this.breeding.request();
    });
    generation.show(this.generation);
    const charts = el("div", "charts short", ...this.charts.map(({ root }) => root));
    this.dock = el("div", {}, this.genes.root, charts);
    this.panel = el(
      "div",
      "stack",
      section(
        "Choose the parents, by rank",
        generation.root,
        ...this.rankSliders.map(({ root }) => root),
        actions(button("Breed again", "restart", () => this.breedAgain(), "primary")),
      ),
      this.cards,
      note(
        "A child’s angle and power are a weighted mean of its parents’, and may lie beyond either. A dotted path is a child before it mutated. The tuning is that of Search.",
      ),
    );
  }

  refresh(): void {
    const { population } = this.session.tuning.settings;
    if (this.level !== this.session.level.text) [this.members, this.others] = [[], []];
    this.level = this.session.level.text;
    for (const parent of [0, 1] as const) {
      this.ranks[parent] = Math.min(this.ranks[parent], population);
      this.rankSliders[parent]?.show(this.ranks[parent], population);
    }
    this.breeding.request();
  }

  press({ key }: KeyboardEvent): boolean {
    if (key === " ") this.breedAgain();
    return key === " ";
  }

  paintAir(pen: Pen): void {
    const paths = this.others.map(({ path }) => path);
    pen.lines(paths, { colour: COLOURS.soft, alpha: 0.1 });
  }

  paint(pen: Pen): void {
    for (const [place, { name, colour, portrait, birth }] of this.members.entries()) {
      const { path } = portrait;
      if (birth?.mutations.length) pen.line(birth.blended.path, { colour, width: 1.5, dash: DASH });
      pen.line(path, { colour, width: birth ? 1.8 : 3 });
      const [end, pointed] = [path.at(-1), path[(this.genes.pointed ?? -2) + 1]];
      if (pointed) pen.dot(pointed, 5, colour, COLOURS.night);
      if (end) pen.dot(end, 3.5, colour);
      // Each at its own share of the way, since a family often flies close together.
      const named = path[Math.floor((0.9 - 0.12 * place) * path.length)];
      if (named) pen.text(named, name.slice(-1), { colour, shift: [10, -8], size: 13 });
    }
    paintStart(pen, this.session.level.start);
  }

  private breedAgain(): void {
    this.litter++;
    this.breeding.request();
  }

  private async fetch(): Promise<void> {
    const { session, level, generation, ranks, litter } = this;
    const setup = { ...session.setup, kind: "genetic" } as const;
    const places = [ranks[0] - 1, ranks[1] - 1] as const;
    setAttribute(this.panel, "aria-busy", true);
    const bred = await session.analyst.call("family", setup, generation, places, litter);
    setAttribute(this.panel, "aria-busy", false);
    if (level !== this.level) return;
    [this.members, this.others] = [membersOf(bred.family), bred.flights];
    this.genes.show(this.members);
    this.cards.replaceChildren(...this.members.map((member) => this.card(member)));
    this.plot();
  }

  private card({ name, colour, portrait, birth }: Member): HTMLElement {
    const replay = button("Replay", "play", () =>
      this.session.watch(tapeOf(name, portrait.commands)),
    );
    replay.setAttribute("aria-label", `Replay ${name}`);
    const head = fact(swatch(colour, name), replay);
    head.show(`score ${fixed(portrait.score, 0)}`);
    const lines = [...(birth ? describeBirth(birth) : []), describeEnd(portrait)];
    return el("div", "member", head.root, ...lines.map((line) => el("small", {}, line)));
  }

  private plot(): void {
    const { max_angle, max_power } = this.session.rules;
    const ticks = [
      [0, -max_angle, max_angle],
      [0, max_power],
    ];
    for (const [control, chart] of this.charts.entries()) {
      const series = this.members.map(({ portrait, colour, birth }) => ({
        values: portrait.commands.map((command) => command[control] ?? NaN),
        colour,
        width: birth ? 1.2 : 2.2,
      }));
      const { length, pointed } = this.genes;
      const cursor = pointed === null ? undefined : pointed + 1;
      chart.show({ across: [1, length], series, ticks: ticks[control], cursor });
    }
    this.session.redraw();
  }
}
