import { el, setAttribute, setText } from "../../design/dom";
import type { Contest } from "../protocol";
import { teamBadge, teamName } from "../teams";
import { money } from "../wording";
import { ranking } from "./ranking";

interface Row {
  root: HTMLElement;
  rank: HTMLElement;
  score: HTMLElement;
}

/** The teams in order, as a list to choose one from. */
export class Leaders {
  readonly root = el("div", { class: "leaders", role: "group", "aria-label": "Teams" });
  private readonly rows: Row[] = [];
  private shown: unknown[] = [];

  constructor(
    private readonly choose: (team: number) => void,
    private readonly most = Infinity,
  ) {}

  show(contest: Contest, teams: readonly { score: number }[], chosen: number | null): void {
    if (this.shown[0] === teams && this.shown[1] === chosen) return;
    this.shown = [teams, chosen];
    const placings = ranking(teams.map(({ score }) => score));
    const listed = placings.filter(({ team }, place) => place < this.most || team === chosen);
    const nodes = listed.map(({ team, rank, score }) => {
      this.rows[team] ??= this.rowOf(team, teamName(contest, team));
      const row = this.rows[team];
      setText(row.rank, String(rank));
      setText(row.score, money(score));
      setAttribute(row.root, "aria-pressed", team === chosen);
      return row.root;
    });
    const { children } = this.root;
    const isSame =
      nodes.length === children.length && nodes.every((node, at) => node === children[at]);
    if (!isSame) this.root.replaceChildren(...nodes);
  }

  private rowOf(team: number, name: string): Row {
    const [rank, score] = [el("span", "rank"), el("b")];
    const root = el("button", { type: "button" }, rank, teamBadge(team, name), score);
    root.addEventListener("click", () => this.choose(team));
    return { root, rank, score };
  }
}
