import { Chart } from "../../canvas/chart";
import type { Pen } from "../../canvas/pen";
import { clamp } from "../../canvas/viewport";
import { button, iconButton, Segments } from "../../design/buttons";
import { el, setAttribute } from "../../design/dom";
import { fact, keyHints, note, RunButton, section, swatch } from "../../design/fields";
import { fixed } from "../../design/format";
import { complain } from "../../design/toast";
import { COLOURS, heat } from "../colours";
import { Errand } from "../engine/client";
import { play, tapeOf } from "../engine/referee";
import { HeatKey } from "../panels/heatKey";
import { TuningPanel } from "../panels/tuningPanel";
import type { Session } from "../session";
import { paintStart, pathOf } from "../stage/craft";
import type { Convergence, Generation, Point, Solution } from "../types";
import type { Mode } from "./mode";

/** About as many as the bot makes in its first turn. */
const LAST_GENERATION = 5000;
/** Generations a second. The keys are no plain numbers, which would lose their order. */
const PACES = { "4.": "Slow", "30.": "Brisk", "1500.": "Fast" };
const NOTHING: Convergence = { best: [], median: [], landing: [] };

const litres = (fuel: number | null) => (fuel === null ? "no landing" : `${fuel} l`);

/** A search, live. What it shows depends on nothing but its setup and the generation's number. */
export class SearchMode implements Mode {
  readonly dock: HTMLElement;
  readonly panel: HTMLElement;
  /** The level and the reading that all below belongs to. */
  private terms = "";
  /** It has a fraction while the search runs. */
  private wanted = 1;
  private pace = 30;
  private shown: { number: number; generation: Generation } | null = null;
  private convergence = NOTHING;
  /** The best scores before the tuning last changed. */
  private earlier: readonly number[] = [];
  private isTuning = false;
  private rivals: { best?: Solution & { path: Point[] }; bound?: number } = {};

  private readonly seeking = new Errand(() => this.fetch());
  private readonly run = new RunButton(() => this.toggle());
  private readonly tuning: TuningPanel;
  private readonly key = new HeatKey();
  private readonly counter = el("b", "counter");
  private readonly chart = new Chart(
    "Score by generation",
    [
      swatch(COLOURS.accent, "Top score"),
      swatch(COLOURS.violet, "Median"),
      swatch(COLOURS.good, "Best landing"),
      swatch(COLOURS.soft, "Before tuning"),
      swatch(COLOURS.cool, "Bot “best”", "dashed"),
      swatch(COLOURS.ink, "Bound", "dashed"),
    ],
    (generation) => this.seek(generation),
  );
  private readonly facts = {
    own: fact(swatch(COLOURS.ink, "This search"), this.replayButton("this search")),
    best: fact(swatch(COLOURS.cool, "The bot “best”", "dashed"), this.replayButton("best")),
    bound: fact("No landing leaves more than"),
    landings: fact("Landings"),
    rollouts: fact("Flights tried so far"),
  };

  constructor(private readonly session: Session) {
    this.tuning = new TuningPanel(session, () => this.retune());
    const paces = new Segments("Speed", PACES, (pace) => {
      this.pace = Number(pace);
    });
    paces.show("30.");
    const transport = el(
      "div",
      "transport",
      iconButton("First generation", "restart", () => this.seek(1), "Home"),
      iconButton("Previous generation", "previous", () => this.step(-1), "←"),
      this.run.root,
      iconButton("Next generation", "step", () => this.step(1), "→"),
      this.counter,
      paces.root,
    );
    this.dock = el("div", {}, transport, el("div", "charts tall", this.chart.root));
    const { own, best, bound, landings, rollouts } = this.facts;
    const legend = el("div", "legend", "Score", this.key.root, swatch(COLOURS.good, "Lands"));
    this.panel = el(
      "div",
      "stack",
      section("Fuel left", own.root, best.root, bound.root),
      section("This generation", legend, landings.root, rollouts.root),
      this.tuning.root,
      note(
        "The score is the fuel left, less a price on distance from the pad, speed and tilt. A change of tuning runs the search again, to the same generation.",
      ),
      keyHints(["← →", "step"], ["Space", "run"], ["Home", "first"]),
    );
  }

  refresh(): void {
    this.tuning.show();
    const terms = `${this.session.strict} ${this.session.level.text}`;
    if (terms !== this.terms) {
      [this.terms, this.wanted, this.shown, this.rivals] = [terms, 1, null, {}];
      [this.convergence, this.earlier] = [NOTHING, []];
      this.run.set(!matchMedia("(prefers-reduced-motion)").matches);
      this.seeking.request();
    }
    // Asked again each time, since a change of level in between abandons the work.
    this.compare(terms).catch(complain);
    this.show();
  }

  leave(): void {
    this.run.set(false);
  }

  tick(seconds: number): void {
    if (!this.run.isOn || this.seeking.isBusy) return;
    this.wanted = Math.min(this.wanted + seconds * this.pace, LAST_GENERATION);
    this.run.set(this.wanted < LAST_GENERATION);
    if (Math.floor(this.wanted) !== this.shown?.number) this.seeking.request();
  }

  press({ key, shiftKey }: KeyboardEvent): boolean {
    const stride = shiftKey ? 10 : 1;
    if (key === " ") this.toggle();
    else if (key === "ArrowLeft") this.step(-stride);
    else if (key === "ArrowRight") this.step(stride);
    else if (key === "Home") this.seek(1);
    else return false;
    return true;
  }

  paintAir(pen: Pen): void {
    const [low, high] = this.scores;
    for (const { path, score, landed } of this.shown?.generation.flights.toReversed() ?? []) {
      const colour = landed ? COLOURS.good : heat((score - low) / Math.max(high - low, 1e-9));
      pen.line(path, { colour, alpha: landed ? 0.5 : 0.8, width: 1.2 });
    }
  }

  paint(pen: Pen): void {
    const { best } = this.rivals;
    if (best) pen.line(best.path, { colour: COLOURS.cool, width: 1.5, dash: [5, 6] });
    if (this.shown)
      pen.line(this.shown.generation.champion.path, { colour: COLOURS.ink, width: 2 });
    paintStart(pen, this.session.level.start);
  }

  /** The ends of the colour scale. The worst tenth would squeeze the rest into one colour. */
  private get scores(): Point {
    const flights = this.shown?.generation.flights ?? [];
    return [flights[Math.floor(0.9 * flights.length)]?.score ?? 0, flights[0]?.score ?? 0];
  }

  private replayButton(whose: "this search" | "best"): HTMLButtonElement {
    const node = button("Replay", "play", () => {
      const flight = whose === "best" ? this.rivals.best : this.shown?.generation.champion;
      const own = `${this.session.tuning.kind}, generation ${this.shown?.number}`;
      if (flight) this.session.watch(tapeOf(whose === "best" ? whose : own, flight.commands));
    });
    node.setAttribute("aria-label", `Replay ${whose}`);
    return node;
  }

  private toggle(): void {
    if (this.wanted >= LAST_GENERATION) this.wanted = 1;
    this.run.set(!this.run.isOn);
  }

  private step(generations: number): void {
    this.seek(Math.floor(this.wanted) + generations);
  }

  private seek(generation: number): void {
    this.run.set(false);
    this.wanted = clamp(generation, 1, LAST_GENERATION);
    this.seeking.request();
    this.show();
  }

  private retune(): void {
    // A slider passes through many values on its way, and those are nothing to compare with.
    if (!this.isTuning) this.earlier = this.convergence.best;
    this.isTuning = document.querySelector("[type=range]:active") !== null;
    addEventListener("pointerup", () => (this.isTuning = false), { once: true });
    this.seeking.request();
  }

  private async fetch(): Promise<void> {
    const [{ terms }, number] = [this, Math.floor(this.wanted)];
    setAttribute(this.panel, "aria-busy", true);
    const progress = await this.session.analyst.call("search", this.session.setup, number);
    if (terms !== this.terms) return;
    this.convergence = progress.convergence;
    if (progress.generation) this.shown = { number, generation: progress.generation };
    else this.seeking.request();
    setAttribute(this.panel, "aria-busy", !progress.generation);
    this.show();
  }

  private async compare(terms: string): Promise<void> {
    const best = await this.session.best();
    if (terms !== this.terms) return;
    this.rivals.best = { ...best, path: pathOf(play(this.session, tapeOf("", best.commands))) };
    this.show();
    const bound = await this.session.bound();
    if (terms !== this.terms) return;
    this.rivals.bound = bound;
    this.show();
  }

  private show(): void {
    const { champion, flights = [], rollouts = 0 } = this.shown?.generation ?? {};
    const { best, bound } = this.rivals;
    this.counter.textContent = `Generation ${this.shown?.number ?? 1}`;
    this.facts.own.show(champion ? litres(champion.landed ? champion.fuel : null) : "…");
    this.facts.best.show(best ? litres(best.fuel) : "…");
    this.facts.bound.show(bound === undefined ? "…" : litres(bound));
    this.facts.landings.show(
      `${flights.filter(({ landed }) => landed).length} of ${flights.length}`,
    );
    this.facts.rollouts.show(fixed(rollouts, 0));
    this.key.show(fixed(this.scores[0], 0), fixed(this.scores[1], 0));
    this.plot();
    this.session.redraw();
  }

  /** Scores start thousands below that of `best` and end a few below, so the scale is logarithmic. */
  private plot(): void {
    const { best, median, landing } = this.convergence;
    const top = this.rivals.best?.fuel ?? this.session.level.start[4];
    const ceiling = Math.max(this.rivals.bound ?? top, top);
    const level = (value: number | null | undefined, colour: string) =>
      typeof value === "number" ? [{ value, colour, dash: [4, 5], alpha: 0.8 }] : [];
    const last = Math.max(best.length, Math.floor(this.wanted), 20);
    this.chart.show({
      across: [1, last],
      range: [median.reduce((least, score) => Math.min(least, score), top - 100), ceiling + 3],
      ticks: [top, ceiling, ...[10, 30, 100, 300, 1000, 3000].map((below) => top - below)],
      warp: (score) => Math.asinh((score - top) / 8) * (score > top ? 0.3 : 1),
      levels: [
        ...level(this.rivals.bound, COLOURS.ink),
        ...level(this.rivals.best?.fuel, COLOURS.cool),
      ],
      series: [
        { values: this.earlier.slice(0, last), colour: COLOURS.soft, alpha: 0.5, width: 1 },
        { values: median, colour: COLOURS.violet, alpha: 0.6, width: 1 },
        { values: best, colour: COLOURS.accent },
        { values: landing, colour: COLOURS.good },
      ],
      cursor: Math.floor(this.wanted),
    });
  }
}
