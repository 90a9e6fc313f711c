import { el, setAttribute, setFlag, setText, setVariable } from "../../design/dom";
import type { Live } from "../live";
import type { Snapshot } from "../protocol";
import type { Screen } from "../screen";
import { teamBadge, teamColour, teamName } from "../teams";
import { contestClock, money } from "../wording";
import { News } from "./news";
import { layoutFor, placesGained, ranking } from "./ranking";

const PAGE_MS = 10_000;
const PHASES = { running: "", paused: "Paused", finished: "Final result" };

function rowOf(team: number, name: string) {
  const cells = {
    rank: el("span", "rank"),
    change: el("span", "change"),
    name: teamBadge(team, name),
    deliveries: el("span", { class: "count", title: "Deliveries" }),
    crashes: el("span", { class: "count crashes", title: "Crashes" }),
    score: el("b"),
  };
  const root = el("li", {}, ...Object.values(cells));
  root.style.setProperty("--colour", teamColour(team));
  return { root, ...cells };
}

/** To be read from the back of a hall. Rows slide to their new places. */
export class Scoreboard implements Screen {
  readonly root: HTMLElement;
  private readonly list = el("ol", { class: "standings", "aria-label": "Standings" });
  private readonly rows: ReturnType<typeof rowOf>[];
  private readonly clock = el("b", "clock");
  private readonly phase = el("span", "phase");
  private readonly page = el("span");
  private readonly news = new News(3);
  private shown: Snapshot | null = null;

  constructor(private readonly live: Live) {
    const { contest } = live;
    this.rows = contest.teams.map((_, team) => rowOf(team, teamName(contest, team)));
    this.list.append(...this.rows.map(({ root }) => root));
    const key = el(
      "p",
      {},
      this.page,
      el("span", "count", "deliveries"),
      el("span", "count crashes", "crashes"),
    );
    const head = el("header", {}, el("h2", {}, contest.name), key, this.phase, this.clock);
    this.root = el("div", "scoreboard", head, this.list, this.news.root);
  }

  frame(): void {
    const { snapshot, contest, recent } = this.live;
    if (!snapshot || snapshot === this.shown) return;
    this.shown = snapshot;
    setText(this.clock, contestClock(contest, snapshot.tick));
    setText(this.phase, PHASES[snapshot.phase]);
    this.news.show(contest, snapshot.news);

    const scores = snapshot.teams.map(({ score }) => score);
    const before = snapshot.phase === "finished" ? scores : (recent[0]?.scores ?? scores);
    const gained = placesGained(before, scores);
    const { columns, rows, pages } = layoutFor(scores.length);
    const page = Math.floor(performance.now() / PAGE_MS) % pages;
    setText(this.page, pages > 1 ? `Page ${page + 1} of ${pages}` : "");
    setFlag(this.page, "hidden", pages === 1);
    setVariable(this.list, "--columns", columns);
    setVariable(this.list, "--rows", rows);
    setVariable(this.list, "--letters", Math.max(...scores.map((score) => money(score).length)));
    const best = Math.max(...scores, 1);
    ranking(scores).forEach(({ team, rank, score }, place) => {
      const [row, standing, change = 0] = [this.rows[team], snapshot.teams[team], gained[team]];
      if (!row || !standing) return;
      // The order of the nodes is what a screen reader and a narrow screen go by.
      if (this.list.children[place] !== row.root) {
        this.list.insertBefore(row.root, this.list.children[place] ?? null);
        // A node that has just been moved slides only if its old style has been worked out.
        row.root.getBoundingClientRect();
      }
      setAttribute(row.root, "data-away", Math.floor(place / (columns * rows)) !== page);
      setVariable(row.root, "--column", Math.floor(place / rows) % columns);
      setVariable(row.root, "--row", place % rows);
      setVariable(row.root, "--share", Math.max(score, 0) / best);
      setAttribute(row.root, "data-leads", rank === 1 && score > 0);
      setText(row.rank, String(rank));
      setText(row.change, change === 0 ? "" : `${change > 0 ? "▲" : "▼"}${Math.abs(change)}`);
      setAttribute(row.change, "data-level", change > 0 ? "good" : "bad");
      setText(row.deliveries, String(standing.deliveries));
      setText(row.crashes, String(standing.crashes));
      setText(row.score, money(score));
    });
  }
}
