import { button } from "../../design/buttons";
import { el, setText } from "../../design/dom";
import { fixed } from "../../design/format";
import { toast } from "../../design/toast";
import type { Agent, Kit } from "../engine/agent";
import type { Crew } from "../engine/crew";
import type { Task } from "../engine/host";
import type { Parameter, SearchProgress } from "../engine/types";
import { SearchPlots } from "../plots/searchPlots";
import { amount, counted, figure, prose } from "../wording";
import { saveAs } from "../work/files";
import { type Project, tidyName } from "../work/project";
import type { Session } from "../work/session";
import { field, invitation, select, stat, wholeInput } from "./controls";
import { Job } from "./job";

const UNITS = { fuel: "kg", time: "s", acceleration: "m/s²" };
const METHODS = { cma: "CMA-ES", genetic: "Genetic" };

/** A search, and what it began from. */
interface Search {
  id: string;
  project: Project;
  task: Task;
  title: string;
  pilotName: string;
  start: Parameter[];
  startMs: number;
  progress: SearchProgress | null;
}

const unitOf = ({ goal }: Task) => ("name" in goal ? UNITS[goal.name] : "");

function wholeOf(input: HTMLInputElement): number | null {
  if (input.validity.valid) return input.value === "" ? null : input.valueAsNumber;
  throw new Error(
    `“${input.ariaLabel}” must be a whole number from ${input.min} to ${input.max}, or empty.`,
  );
}

/** Lets a search tune the pilot. */
export class EvolvePanel {
  readonly root: HTMLElement;
  readonly job: Job;
  private readonly method = select(METHODS);
  private readonly generations = wholeInput(1, 100_000, "auto");
  private readonly population = wholeInput(2, 2000, "auto");
  private readonly flights = wholeInput(1, 500, "auto");
  private readonly headline = el("b");
  private readonly caption = el("p");
  private readonly stats = el("dl", "stats");
  private readonly plots = new SearchPlots();
  private readonly values = el("dl", "stats values");
  private readonly results: HTMLElement;
  private readonly summary: HTMLElement;
  private readonly empty = invitation(
    "Let the machine turn the sliders",
    ...prose(
      "A search flies many versions of the pilot, each with other `tune` values, and breeds from the best. It wants a safe landing first, and then the goal. Stop it whenever you like. For a pilot that also lands in wind, turn on Rough.",
    ),
  );
  private search: Search | null = null;

  constructor(
    private readonly session: Session,
    kit: Kit,
    private readonly clerk: Agent,
    private readonly showFlight: () => void,
  ) {
    this.job = new Job("Evolve", kit, (crew) => this.evolve(crew));
    const settings = [
      field("Method", this.method),
      field("Generations", this.generations, "narrow"),
      field("Population", this.population, "narrow"),
      field("Flights each", this.flights, "narrow"),
    ];
    this.summary = el(
      "div",
      "verdict",
      el("div", {}, this.headline, this.caption),
      button("Download", "save", () => this.download()),
      button("Fly the best", "pass", () => this.adopt(), "primary"),
    );
    this.results = el("div", "results", this.summary, this.stats, this.plots.root, this.values);
    this.root = this.job.pane(settings, this.empty, this.results);
    this.show();
  }

  show(): void {
    const { progress, title = "" } = this.search ?? {};
    this.results.hidden = !progress;
    this.empty.hidden = !!progress || this.job.isRunning;
    if (!progress) return;
    const done = progress.history.length;
    const running =
      done < progress.generations
        ? `Generation ${done} of ${progress.generations}`
        : "Ranking the finalists";
    const ended = `${progress.finished ? "Finished" : "Stopped"} after ${counted(done, "generation")}`;
    setText(this.headline, this.job.isRunning && !progress.finished ? running : ended);
    const isHopeless = done > 0 && progress.history.every(({ landed_share }) => landed_share === 0);
    const advice = "No flight has passed. Look at one under Flight, or widen the ranges of `tune`.";
    this.caption.replaceChildren(...(isHopeless ? prose(advice) : [title]));
    this.summary.dataset.level = isHopeless ? "warn" : progress.finished ? "good" : "plain";
  }

  private async evolve(crew: Crew): Promise<void> {
    const { id, project, task, taskTitle: title } = this.session;
    const settings = {
      search: this.method.value as keyof typeof METHODS,
      generations: wholeOf(this.generations),
      population: wholeOf(this.population),
      flights: wholeOf(this.flights),
    };
    const pilotName = this.session.nameOf(project.pilot);
    const start =
      project.pilot === "script"
        ? (await crew.lead.call("checkPilot", project.script)).parameters
        : [];
    const search: Search = {
      id,
      project,
      task,
      title,
      pilotName,
      start,
      startMs: performance.now(),
      progress: null,
    };
    await crew.evolve(task, settings, {
      progress: (progress) => {
        // A search that is refused leaves the last one's result in place.
        if (this.search !== search) this.plots.clear(unitOf(task));
        [this.search, search.progress] = [search, progress];
        this.showProgress(search, progress, crew.size);
      },
      profiles: (profiles) => this.plots.showProfiles(profiles),
    });
  }

  private showProgress(search: Search, progress: SearchProgress, threads: number): void {
    const { history, generations, steps, finished } = progress;
    const last = history.at(-1);
    const seconds = (performance.now() - search.startMs) / 1000;
    this.job.showShare(finished ? 1 : history.length / (generations + 1));
    this.stats.replaceChildren(
      stat("Generation’s best", amount(last?.best_cost ?? NaN, unitOf(search.task))),
      stat("Flights that pass", last ? `${fixed(100 * last.landed_share, 0)}%` : "–"),
      stat("Steps flown", fixed(steps, 0)),
      stat("Time taken", amount(seconds, "s"), `on ${counted(threads, "thread")}`),
    );
    this.plots.showHistory(progress);
    this.show();
    // Without these the result is still whole, so a failure here needs no message.
    this.showValues(search, progress).catch(() => this.values.replaceChildren());
  }

  private async showValues({ start }: Search, { best }: SearchProgress): Promise<void> {
    const parameters =
      "script" in best ? (await this.clerk.call("checkPilot", best.script)).parameters : [];
    const shown = parameters.map(({ name, value }, place) =>
      stat(name, figure(value), `was ${figure(start[place]?.value ?? NaN)}`),
    );
    this.values.replaceChildren(...shown);
  }

  private download(): void {
    const best = this.search?.progress?.best;
    const name = `${this.search?.pilotName} evolved`;
    if (best && "script" in best) saveAs(name, ".rhai", best.script);
    if (best && "toml" in best) saveAs(name, ".toml", best.toml);
  }

  private adopt(): void {
    const { session, search } = this;
    const best = search?.progress?.best;
    if (!search || !best) return;
    this.job.stop();
    if ("toml" in best) {
      const name = tidyName(`${search.pilotName.replace(/, evolved$/, "")}, evolved`);
      session.edit({ pilot: "file", pilotFile: { name, toml: best.toml } });
    } else if ("script" in best) {
      const isUntouched =
        session.id === search.id &&
        [search.project.script, best.script].includes(session.project.script);
      if (isUntouched) session.edit({ script: best.script, pilot: "script" });
      else {
        session.begin({
          ...search.project,
          name: `${search.project.name}, evolved`,
          script: best.script,
        });
        session.keep();
        toast("The script has changed since the search began, so the best is a new script.");
      }
    }
    this.showFlight();
  }
}
