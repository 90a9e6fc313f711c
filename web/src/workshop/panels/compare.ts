import { COLOURS } from "../../canvas/colours";
import type { Point } from "../../canvas/point";
import { el, setText, setVariable } from "../../design/dom";
import { swatch } from "../../design/fields";
import { fixed } from "../../design/format";
import { messageOf } from "../../design/toast";
import { Abandoned, type Kit } from "../engine/agent";
import type { Crew } from "../engine/crew";
import type { Flown, PilotSource, TrialProgress } from "../engine/types";
import { STATE, TimePlots, wholeOf } from "../plots/timePlots";
import { counted, figure, prose } from "../wording";
import { BUILT_IN_PILOTS, type PilotChoice } from "../work/project";
import type { Session } from "../work/session";
import { field, invitation, select } from "./controls";
import { Job } from "./job";
import { RUNS } from "./trial";

const PALETTE = [COLOURS.accent, COLOURS.cool, COLOURS.good, "#e3a8ff", COLOURS.warn, COLOURS.ink];
const PLOTTED = [STATE.height, STATE.descent, STATE.fuel, STATE.acceleration];

interface Rival {
  key: string;
  name: string;
  pilot: PilotSource;
}

interface Row extends Rival {
  colour: string;
  progress?: TrialProgress;
  flown?: Flown;
  error?: string;
}

const MEASURES: [title: string, read: (progress: TrialProgress) => number | null | undefined][] = [
  ["Fuel (kg)", (progress) => progress.mean_fuel_used_kg],
  ["Time (s)", ({ summary }) => summary.time_s?.mean],
  ["Peak accel. (m/s²)", ({ summary }) => summary.peak_acceleration_m_s2?.mean],
];

function cell(text: string, share: number, level: string): HTMLElement {
  const bar = el("i", "bar");
  setVariable(bar, "--share", share || 0);
  return el("td", { "data-level": level }, el("b", {}, text), bar);
}

function cellsOf({ progress, error }: Row, rows: readonly Row[]): HTMLElement[] {
  if (error) return [el("td", { colspan: "4", class: "trouble" }, ...prose(error))];
  if (!progress) return [el("td", { colspan: "4" })];
  const { passed, summary } = progress;
  const measures = MEASURES.map(([, read]) => {
    const all = rows.flatMap((row) => (row.progress && read(row.progress)) ?? []);
    const value = read(progress) ?? NaN;
    const isBest = all.length > 1 && value === Math.min(...all);
    return cell(figure(value), value / Math.max(...all), isBest ? "good" : "plain");
  });
  const share = passed / summary.runs;
  const level = share === 1 ? "good" : share > 0.5 ? "warn" : "bad";
  return [cell(`${fixed(passed, 0)}/${fixed(summary.runs, 0)}`, share, level), ...measures];
}

/** Several pilots on the same flights. */
export class ComparePanel {
  readonly root: HTMLElement;
  readonly job: Job;
  private readonly chosen = new Set(["script", "classic", "predictive"]);
  private readonly choices = el("div", { class: "rivals", role: "group", "aria-label": "Pilots" });
  private readonly runs = select(RUNS);
  private readonly caption = el("p", "note");
  private readonly body = el("tbody");
  private readonly plotsTitle = el("h3");
  private readonly plots: TimePlots = new TimePlots(
    (timeS) => this.plots.point(timeS),
    (window) => this.draw(window),
  );
  private readonly results: HTMLElement;
  private readonly empty = invitation(
    "Side by side",
    "Every pilot that you tick flies the same flights, in the same wind. Your other scripts can take part, and so can the built-in pilots.",
  );
  private rows: Row[] = [];

  constructor(
    private readonly session: Session,
    kit: Kit,
  ) {
    this.job = new Job("Compare", kit, (crew) => this.compare(crew));
    const titles = ["Pilot", "Passed", ...MEASURES.map(([title]) => title)];
    const head = el("tr", {}, ...titles.map((title) => el("th", { scope: "col" }, title)));
    const table = el("table", "ranking", el("thead", {}, head), this.body);
    this.results = el("div", "results", table, this.caption, this.plotsTitle, this.plots.root);
    this.root = this.job.pane([field("Flights", this.runs)], this.empty, this.results);
    this.job.bar.before(this.choices);
  }

  show(): void {
    const choice = ({ key, name }: Rival) => {
      const input = el("input", { type: "checkbox" });
      input.checked = this.chosen.has(key);
      input.addEventListener("change", () => this.chosen[input.checked ? "add" : "delete"](key));
      return el("label", {}, input, name);
    };
    this.choices.replaceChildren(...this.rivals().map(choice));
    this.showRows();
  }

  private rivals(): Rival[] {
    const { session } = this;
    const own = (key: PilotChoice) => ({
      key,
      name: session.nameOf(key),
      pilot: session.sourceOf(key),
    });
    const saved = session.shelf.list().flatMap(({ id, project }) => {
      if (!project || id === session.id) return [];
      return { key: `saved ${id}`, name: project.name, pilot: { script: project.script } };
    });
    const builtIn = (Object.keys(BUILT_IN_PILOTS) as PilotChoice[]).map(own);
    return [
      own("script"),
      ...(session.project.pilotFile ? [own("file")] : []),
      ...saved,
      ...builtIn,
    ];
  }

  private async compare(crew: Crew): Promise<void> {
    const { task, project, scenarioTitle } = this.session;
    const runs = Number(this.runs.value);
    const rivals = this.rivals().filter(({ key }) => this.chosen.has(key));
    if (rivals.length === 0) throw new Error("Tick the pilots that are to fly.");
    const rows: Row[] = rivals.map((rival, place) => ({
      ...rival,
      colour: PALETTE[place % PALETTE.length] ?? "",
    }));
    this.rows = rows;
    const { rough, seed } = task.conditions;
    const where = `${scenarioTitle}${rough ? ", rough" : ""}, seed ${seed}`;
    setText(
      this.caption,
      `${where}: ${counted(runs, "flight")} each. The figures are means, without the crashes.`,
    );
    setText(this.plotsTitle, `Flight ${project.flight}`);
    this.showRows();
    this.draw(null);
    for (const [place, row] of rows.entries()) {
      const own = { ...task, pilot: row.pilot };
      try {
        await crew.trial(own, runs, (progress) => {
          row.progress = progress;
          this.job.showShare((place + progress.summary.runs / runs) / rows.length);
          this.showRows();
        });
        row.flown = await crew.lead.call("fly", own, project.flight);
        if (row.flown.fault && row.progress?.passed === 0)
          row.error = messageOf(row.flown.outcome.reason);
      } catch (error) {
        if (error instanceof Abandoned) throw error;
        // One broken entry does not stop the others.
        row.error = messageOf(error);
      }
      this.showRows();
      this.draw(null);
    }
  }

  private showRows(): void {
    const { rows } = this;
    this.results.hidden = rows.length === 0;
    this.empty.hidden = rows.length > 0;
    const line = (row: Row) =>
      el("tr", {}, el("th", { scope: "row" }, swatch(row.colour, row.name)), ...cellsOf(row, rows));
    this.body.replaceChildren(...rows.map(line));
  }

  private draw(window: Point | null): void {
    const runs = this.rows.flatMap(({ flown, colour }) =>
      flown ? { flown, stroke: { colour } } : [],
    );
    this.plots.show(runs, PLOTTED, window ?? wholeOf(runs));
  }
}
