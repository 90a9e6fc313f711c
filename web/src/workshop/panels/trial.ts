import { button } from "../../design/buttons";
import { el, setText } from "../../design/dom";
import { fixed, sentence } from "../../design/format";
import type { Kit } from "../engine/agent";
import type { Crew } from "../engine/crew";
import type { Task } from "../engine/host";
import type { TrialFlight, TrialProgress } from "../engine/types";
import { TrialPlots } from "../plots/trialPlots";
import { amount, counted, prose } from "../wording";
import type { Project } from "../work/project";
import type { Session } from "../work/session";
import { field, invitation, select, stat } from "./controls";
import { Job } from "./job";

export const RUNS = { "100": "100", "1000": "1,000", "10000": "10,000", "100000": "100,000" };
const MOST_LISTED = 50;

interface Trial {
  project: Project;
  task: Task;
  title: string;
  runs: number;
  needed: number;
  progress: TrialProgress;
}

function statsOf({ summary, mean_fuel_used_kg }: TrialProgress): HTMLElement[] {
  const { time_s, peak_acceleration_m_s2, miss_m } = summary;
  return [
    stat("Mean fuel", amount(mean_fuel_used_kg ?? summary.fuel_used_kg?.mean ?? NaN, "kg")),
    ...(time_s ? [stat("Mean time", amount(time_s.mean, "s"))] : []),
    ...(peak_acceleration_m_s2
      ? [stat("Mean peak acceleration", amount(peak_acceleration_m_s2.mean, "m/s²"))]
      : []),
    ...(miss_m ? [stat("Mean miss", amount(miss_m.mean, "m"))] : []),
  ];
}

/** Flies the pilot many times, and shows how it varies and where it fails. */
export class TrialPanel {
  readonly root: HTMLElement;
  readonly job: Job;
  private readonly runs = select(RUNS);
  private readonly headline = el("b");
  private readonly caption = el("p");
  private readonly verdict = el("div", "verdict", el("div", {}, this.headline, this.caption));
  private readonly remark = el("p", { class: "note", "data-level": "warn" });
  private readonly stats = el("dl", "stats");
  private readonly plots = new TrialPlots((flight) => this.replay(flight));
  private readonly failures = el("div", "failures");
  private readonly failuresTitle = el("h3");
  private readonly digest = el("p", "note");
  private readonly results: HTMLElement;
  private readonly empty = invitation(
    "One landing may be luck",
    "A trial flies the pilot many times, each with its own wind and errors. It shows where the flights come down and how they vary. Click one that failed to see why.",
  );
  private trial: Trial | null = null;

  constructor(
    private readonly session: Session,
    kit: Kit,
    private readonly showFlight: () => void,
  ) {
    const usual = async (crew: Crew) => void (await this.fly(crew, Number(this.runs.value)));
    this.job = new Job("Run the trial", kit, usual);
    const { verdict, remark, stats, plots, failuresTitle, failures, digest } = this;
    this.results = el(
      "div",
      "results",
      verdict,
      remark,
      stats,
      el("div", "scatter", plots.mapRoot, el("section", {}, failuresTitle, failures)),
      plots.spreadsRoot,
      digest,
    );
    this.root = this.job.pane([field("Flights", this.runs)], this.empty, this.results);
    session.listen(({ cause }) => {
      if (cause === "opened") {
        this.trial = null;
        this.job.trouble.hidden = true;
        this.job.stop();
      }
      this.show();
    });
    this.show();
  }

  async fly(crew: Crew, runs: number, needed = runs): Promise<TrialProgress> {
    const { project, task, taskTitle: title } = this.session;
    this.trial = null;
    this.failures.replaceChildren();
    this.show();
    return crew.trial(task, runs, (progress) => {
      this.trial = { project, task, title, runs, needed, progress };
      this.job.showShare(progress.summary.runs / runs);
      this.show();
      this.stats.replaceChildren(...statsOf(progress));
      this.plots.show(progress);
      this.showFailures(progress);
    });
  }

  show(): void {
    const { trial } = this;
    this.results.hidden = !trial;
    this.empty.hidden = !!trial || this.job.isRunning;
    if (!trial) return;
    const { passed, summary } = trial.progress;
    const isWhole = summary.runs === trial.runs;
    const soFar = isWhole ? "" : this.job.isRunning ? " so far" : ", when it was stopped";
    setText(
      this.headline,
      `${fixed(passed, 0)} of ${counted(summary.runs, "flight")} passed${soFar}`,
    );
    setText(this.caption, trial.title);
    const failed = summary.runs - passed;
    this.verdict.dataset.level =
      failed <= trial.runs - trial.needed ? "good" : failed < passed ? "warn" : "bad";
    setText(this.remark, this.remarkOn(trial));
    setText(this.digest, `Digest ${summary.digest}, as from “downrange trial”.`);
  }

  private remarkOn({ task, progress: { flights } }: Trial): string {
    if (JSON.stringify(task) !== JSON.stringify(this.session.task)) {
      return "The pilot or its conditions have changed since this trial.";
    }
    const figures = (flight: TrialFlight) =>
      [flight.fuel_used_kg, flight.time_s, flight.east_m].join();
    const areAlike = flights.length > 1 && new Set(flights.map(figures)).size === 1;
    const canBeRough = !task.conditions.rough && !this.session.lesson;
    return areAlike && canBeRough
      ? "Every flight was the same. Turn on Rough to disturb them."
      : "";
  }

  private showFailures({ flights, passed, summary }: TrialProgress): void {
    const listed = flights.filter((flight) => !flight.passed).slice(0, MOST_LISTED);
    const some =
      summary.runs - passed > listed.length ? `The first ${listed.length} failures` : "Failures";
    setText(this.failuresTitle, listed.length > 0 ? `${some}: pick one` : "");
    // The list only grows, so a button stays put while it is being clicked.
    for (const { flight, reason } of listed.slice(this.failures.childElementCount)) {
      const node = button(`Flight ${flight}`, null, () => this.replay(flight));
      node.append(el("small", {}, ...prose(sentence(reason ?? ""))));
      this.failures.append(node);
    }
  }

  /** Under the trial's conditions, but with the script as it is now, which may be the mended one. */
  private replay(flight: number): void {
    if (!this.trial) return;
    const { conditions, pilot, goal } = this.trial.project;
    this.session.edit({ conditions, pilot, goal, flight });
    this.showFlight();
  }
}
