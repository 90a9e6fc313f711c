import { COLOURS } from "../../canvas/colours";
import type { Point } from "../../canvas/point";
import { button, Segments } from "../../design/buttons";
import { el, setAttribute, setText } from "../../design/dom";
import { swatch } from "../../design/fields";
import { fixed, sentence } from "../../design/format";
import type { Outcome } from "../../engine/types";
import type { Flown } from "../engine/types";
import { type Quantity, type Run, STATE, TimePlots, wholeOf } from "../plots/timePlots";
import type { Preview } from "../preview";
import { amount, figure } from "../wording";
import { LAST_FLIGHT } from "../work/project";
import type { Session } from "../work/session";
import { stat, wholeInput } from "./controls";
import { Verdict } from "./verdict";

const SPANS = { whole: "All", approach: "Last 30 s", touchdown: "Last 5 s" };
const SPANS_S = { approach: 30, touchdown: 5 };
const MOST_PHASES = 100;
const FIGURES = [
  ["Fuel", "fuel_used_kg", "kg"],
  ["Time", "time_s", "s"],
  ["Peak acceleration", "peak_acceleration_m_s2", "m/s²"],
  ["Final descent", "descent_rate_m_s", "m/s"],
  ["Final drift", "ground_speed_m_s", "m/s"],
  ["From the target", "miss_m", "m"],
] as const;

function statsOf(now: Outcome, before: Outcome | undefined): HTMLElement[] {
  return FIGURES.flatMap(([name, key, unit]) => {
    const value = now[key];
    if (value === null) return [];
    const more = value - (before?.[key] ?? value);
    const change = Math.abs(more) < 0.001 ? "" : (more > 0 ? "+" : "") + figure(more);
    return stat(name, amount(Math.abs(value) < 0.001 ? 0 : value, unit), change);
  });
}

function quantitiesOf({ plots }: Flown): Quantity[] {
  const own = plots.map(({ name }): Quantity => ({ source: "plots", name, title: name, unit: "" }));
  const { height, descent, throttle, ...rest } = STATE;
  return [height, descent, throttle, ...own, ...Object.values(rest)];
}

export interface FlightActions {
  watch(fromS: number): void;
  showFault(): void;
}

/** One flight of the project, as it is now, over an earlier one. */
export class FlightPanel {
  readonly root: HTMLElement;
  private readonly verdict: Verdict;
  private readonly watch: HTMLButtonElement;
  private readonly showLine: HTMLButtonElement;
  private readonly number = wholeInput(0, LAST_FLIGHT);
  private readonly stats = el("dl", "stats");
  private readonly spans = new Segments("Time shown", SPANS, (span) => this.zoom(span));
  private readonly pin = button(
    "Keep this run",
    "pin",
    () => this.preview.pin(!this.preview.isPinned),
    "chip",
  );
  private readonly earlierKey = swatch(COLOURS.cool, "", "dashed");
  private readonly scrubber = el("input", { type: "range", step: "any", "aria-label": "Time" });
  private readonly moment = el("span", "moment");
  private readonly plots = new TimePlots(
    (timeS) => this.point(timeS),
    (window) => this.zoom(window ?? "whole"),
  );
  private readonly log = el("ol", "log");
  private readonly logSection = el("section", {}, el("h3", {}, "Phases and prints"), this.log);
  private readonly results: HTMLElement;
  private span: keyof typeof SPANS | Point = "whole";
  private window: Point = [0, 1];
  private cursorS = 0;
  private subject = "";
  private drawn: unknown[] = [];

  constructor(
    private readonly session: Session,
    private readonly preview: Preview,
    actions: FlightActions,
  ) {
    this.watch = button("Watch in 3D", "camera", () => actions.watch(this.window[0]), "primary");
    this.showLine = button("Show the line", null, actions.showFault);
    this.verdict = new Verdict(this.showLine, this.watch);
    this.number.addEventListener("input", () => {
      const flight = this.number.valueAsNumber;
      if (this.number.validity.valid && flight >= 0) session.edit({ flight });
    });
    this.number.addEventListener("blur", () => this.show());
    this.scrubber.addEventListener("input", () => this.point(this.scrubber.valueAsNumber));
    this.pin.title = "Compare all later runs with this one";
    const number = el("label", "field inline", el("span", {}, "Flight"), this.number);
    number.title = "Each number draws its own disturbances, if the scenario has any";
    this.results = el(
      "div",
      "results",
      this.stats,
      el("div", "plot-bar", number, this.spans.root, this.earlierKey, this.pin),
      el("div", "scrub", this.scrubber, this.moment),
      this.plots.root,
      this.logSection,
    );
    this.root = el("div", "pane", this.verdict.root, this.results);
    session.listen(({ cause }) => {
      if (cause !== "opened") return;
      this.cursorS = 0;
      this.zoom("whole");
    });
  }

  show(): void {
    const { run, earlier, trouble, isPinned } = this.preview;
    this.verdict.show(this.preview, this.session);
    const isOld = trouble !== null && (!trouble.role || trouble.fault !== run?.flown.fault);
    this.showLine.hidden = !trouble?.role || trouble.fault.line === null;
    this.watch.hidden = !run || isOld || run.flown.outcome.steps === 0;
    this.results.hidden = !run;
    setAttribute(this.results, "data-old", isOld);
    setAttribute(this.pin, "aria-pressed", isPinned);
    if (document.activeElement !== this.number)
      this.number.value = String(this.session.project.flight);
    this.earlierKey.hidden = !earlier;
    setText(this.earlierKey, isPinned ? "Kept run" : "Earlier run");
    if (![run, earlier].every((shown, place) => shown === this.drawn[place])) this.draw();
  }

  private zoom(span: typeof this.span): void {
    this.span = span;
    this.draw();
  }

  private draw(): void {
    const { run, earlier } = this.preview;
    this.drawn = [run, earlier];
    if (!run) return;
    // A stretch of one flight is of use while its script is tuned, but not for another flight.
    const subject = JSON.stringify([run.task.conditions, run.flight, this.session.project.pilot]);
    const isLost =
      typeof this.span !== "string" &&
      (subject !== this.subject || this.span[0] >= run.flown.outcome.time_s);
    this.subject = subject;
    if (isLost) this.span = "whole";
    this.spans.show(String(this.span));
    const { flown } = run;
    const runs: Run[] = [{ flown, stroke: { colour: COLOURS.accent, width: 2 } }];
    if (earlier)
      runs.push({
        flown: earlier.flown,
        stroke: { colour: COLOURS.cool, alpha: 0.7, dash: [5, 4] },
      });
    const endS = flown.outcome.time_s || 1;
    // A much longer earlier run must not squeeze this one into a corner.
    const whole: Point = [0, Math.min(wholeOf(runs)[1], 1.5 * endS)];
    const { span } = this;
    if (typeof span !== "string") this.window = span;
    else this.window = span === "whole" ? whole : [Math.max(endS - SPANS_S[span], 0), endS];
    [this.scrubber.min, this.scrubber.max] = [String(this.window[0]), String(this.window[1])];
    this.stats.replaceChildren(...statsOf(flown.outcome, earlier?.flown.outcome));
    this.plots.show(runs, quantitiesOf(flown), this.window);
    this.showLog(flown);
    this.point(this.cursorS);
  }

  private point(timeS: number): void {
    this.cursorS = Math.min(Math.max(timeS, this.window[0]), this.window[1]);
    this.plots.point(this.cursorS);
    this.scrubber.value = String(this.cursorS);
    const phase = this.preview.run?.flown.phases.findLast(({ time_s }) => time_s <= this.cursorS);
    const time = `${fixed(this.cursorS, 1)} s`;
    setAttribute(this.scrubber, "aria-valuetext", time);
    setText(this.moment, phase?.phase ? `${time} · ${phase.phase}` : time);
  }

  private showLog({ phases, printed }: Flown): void {
    const told = (phases.length > 1 ? phases.slice(0, MOST_PHASES) : []).map(
      ({ time_s, phase, hindrance }) => {
        return { time_s, text: sentence(phase) + (hindrance ? ` (${hindrance})` : ""), style: "" };
      },
    );
    const lines = [...told, ...printed.map((line) => ({ ...line, style: "printed" }))];
    const item = ({ time_s, text, style }: (typeof lines)[number]) => {
      const node = el("li", style, el("time", {}, `${fixed(time_s, 1)} s`), el("span", {}, text));
      node.addEventListener("pointerenter", () => this.point(time_s));
      return node;
    };
    this.log.replaceChildren(...lines.sort((a, b) => a.time_s - b.time_s).map(item));
    this.logSection.hidden = lines.length === 0;
  }
}
