import { COLOURS } from "../../canvas/colours";
import type { Stroke } from "../../canvas/pen";
import type { Point } from "../../canvas/point";
import { el, setText, setVariable } from "../../design/dom";
import type { Flown } from "../engine/types";
import { amount } from "../wording";
import { placeIn, rangeOf } from "./axis";
import { curve, Graph } from "./graph";

export interface Run {
  flown: Flown;
  stroke: Stroke;
}

export interface Quantity {
  source: "state" | "plots";
  name: string;
  title: string;
  unit: string;
  /** What is to be in view even if the values never go there. */
  reaches?: number[];
}

const state = (name: string, title: string, unit: string, ...reaches: number[]): Quantity => ({
  source: "state",
  name,
  title,
  unit,
  reaches,
});

export const STATE = {
  height: state("height_m", "Height", "m", 0),
  descent: state("descent_rate_m_s", "Descent rate", "m/s", 0),
  throttle: state("throttle", "Throttle", "", 0, 1),
  thrust: state("thrust_n", "Thrust", "N", 0),
  fuel: state("fuel_kg", "Fuel", "kg"),
  acceleration: state("acceleration_m_s2", "Acceleration", "m/s²", 0),
  groundSpeed: state("ground_speed_m_s", "Ground speed", "m/s", 0, 1),
};

const DRAG_PX = 8;
const MOST_PHASE_MARKS = 40;

function valuesOf({ flown }: Run, { source, name }: Quantity): (number | null)[] {
  return flown[source].find((series) => series.name === name)?.values ?? [];
}

interface Strip {
  quantity: Quantity;
  graph: Graph;
  readouts: HTMLElement;
}

/** Quantities over time, for one or more runs, on one cursor. Dragging a mouse across zooms. */
export class TimePlots {
  readonly root = el("div", "time-plots");
  private strips = new Map<string, Strip>();
  private runs: readonly Run[] = [];
  private window: Point = [0, 1];
  private cursorS = 0;

  constructor(
    private readonly onCursor: (timeS: number) => void,
    private readonly onZoom: (window: Point | null) => void,
  ) {}

  /** The first run is drawn on top. */
  show(runs: readonly Run[], quantities: readonly Quantity[], window: Point): void {
    [this.runs, this.window] = [runs, window];
    const strips = quantities.map((quantity) => {
      const key = `${quantity.source} ${quantity.name}`;
      return [key, this.strips.get(key) ?? this.newStrip(quantity)] as const;
    });
    const isSame = strips.map(([key]) => key).join() === [...this.strips.keys()].join();
    this.strips = new Map(strips);
    if (!isSame) this.root.replaceChildren(...strips.map(([, { graph }]) => graph.root));
    for (const strip of this.strips.values()) this.draw(strip);
    this.point(this.cursorS);
  }

  /** Moves the cursor, without drawing the curves again. */
  point(timeS: number): void {
    this.cursorS = timeS;
    const [from, to] = this.window;
    setVariable(this.root, "--cursor", Math.min(Math.max((timeS - from) / (to - from), 0), 1));
    for (const { quantity, readouts } of this.strips.values()) {
      for (const [place, run] of this.runs.entries()) {
        const value = valuesOf(run, quantity)[placeIn(run.flown.time_s, timeS)];
        const readout = readouts.children[place];
        if (readout) setText(readout, amount(value ?? NaN, place === 0 ? quantity.unit : ""));
      }
    }
  }

  private draw({ quantity, graph, readouts }: Strip): void {
    const { runs, window } = this;
    const parts = runs.map((run) => {
      const { time_s } = run.flown;
      const [first, last] = [placeIn(time_s, window[0]), placeIn(time_s, window[1]) + 2];
      const values = valuesOf(run, quantity).slice(first, last);
      return { times: time_s.slice(first, last), values, stroke: run.stroke };
    });
    const range = rangeOf([quantity.reaches ?? [], ...parts.map(({ values }) => values)], 0.02);
    const phases = runs[0]?.flown.phases.slice(1, MOST_PHASE_MARKS) ?? [];
    graph.show({
      across: { range: window },
      up: { range },
      paint(pen) {
        const marks = phases.map(({ time_s }) => range.map((y): Point => [time_s, y]));
        pen.lines(marks, { colour: COLOURS.soft, alpha: 0.35, dash: [2, 4] });
        for (const { times, values, stroke } of parts.toReversed())
          curve(pen, times, values, stroke);
      },
    });
    const readoutOf = ({ stroke }: Run) => {
      const node = el("b");
      node.style.color = stroke.colour;
      return node;
    };
    readouts.replaceChildren(...runs.map(readoutOf));
  }

  private newStrip(quantity: Quantity): Strip {
    const readouts = el("span", "readouts");
    const graph = new Graph(quantity.title, readouts);
    graph.root.classList.toggle("own", quantity.source === "plots");
    graph.frame.append(el("i", "time-band"), el("i", "time-cursor"));
    this.listen(graph);
    return { quantity, graph, readouts };
  }

  private listen(graph: Graph): void {
    const { canvas } = graph.surface;
    const timeAt = (event: MouseEvent) =>
      this.window[0] + graph.shareAt(event) * (this.window[1] - this.window[0]);
    let pressed: PointerEvent | null = null;
    const release = () => {
      pressed = null;
      this.root.classList.remove("selecting");
    };
    canvas.classList.add("picks");
    canvas.addEventListener("pointermove", (event) => this.onCursor(timeAt(event)));
    canvas.addEventListener("pointerdown", (event) => {
      this.onCursor(timeAt(event));
      if (event.pointerType !== "mouse" || event.button !== 0) return;
      pressed = event;
      canvas.setPointerCapture(event.pointerId);
      setVariable(this.root, "--anchor", graph.shareAt(event));
      this.root.classList.add("selecting");
    });
    canvas.addEventListener("pointerup", (event) => {
      const isDrag = pressed && Math.abs(event.clientX - pressed.clientX) > DRAG_PX;
      const [a, b] = [timeAt(pressed ?? event), timeAt(event)];
      release();
      if (isDrag && Math.abs(a - b) > 0.05) this.onZoom([Math.min(a, b), Math.max(a, b)]);
    });
    canvas.addEventListener("pointercancel", release);
    canvas.addEventListener("dblclick", () => this.onZoom(null));
  }
}

export function wholeOf(runs: readonly Run[]): Point {
  return [0, Math.max(...runs.map(({ flown }) => flown.outcome.time_s), 0) || 1];
}
