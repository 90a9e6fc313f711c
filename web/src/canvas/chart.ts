import { el } from "../design/dom";
import { fixed } from "../design/format";
import { COLOURS } from "./colours";
import { multiples, Pen, roundStep, type Stroke } from "./pen";
import type { Point } from "./point";
import { Surface } from "./surface";
import { clamp } from "./viewport";

const MARGINS = { left: 40, right: 8, top: 8, bottom: 18 };
const TICK_PX = 44;

export interface Series extends Stroke {
  values: readonly number[];
}

export interface Plot {
  /** The x of each series' first value, and the greatest x. */
  across: Point;
  series: readonly Series[];
  /** The x from one value to the next. By default, 1. */
  step?: number;
  /** Values to rule and label. Where two would crowd, the earlier wins. */
  ticks?: readonly number[];
  /** The least and greatest values. Otherwise all the series and ticks are shown. */
  range?: Point;
  /** Stretches of values to shade, such as those within a limit. */
  band?: Point;
  levels?: readonly (Stroke & { value: number })[];
  warp?: (value: number) => number;
  cursor?: number;
}

function rangeOf({ series, ticks = [] }: Plot): Point {
  const all = [...ticks, ...series.flatMap(({ values }) => values)].filter(Number.isFinite);
  const low = all.reduce((least, value) => Math.min(least, value), 0);
  return [low, all.reduce((most, value) => Math.max(most, value), low + 1)];
}

/** Lines over turns, generations or time. Pointing at it picks one. */
export class Chart {
  readonly root: HTMLElement;
  private readonly surface: Surface;
  private plot: Plot | null = null;

  constructor(title: string, legend: Node[] = [], onPick?: (x: number) => void) {
    this.surface = new Surface(`Plot: ${title}`, onPick ? "picks" : "", () => this.paint());
    const { canvas } = this.surface;
    const caption = el("figcaption", {}, el("span", "caption", title), ...legend);
    this.root = el("figure", "chart", caption, el("div", {}, canvas));
    const pick = (event: PointerEvent) => {
      if (!this.plot || !onPick || !event.buttons) return;
      canvas.setPointerCapture(event.pointerId);
      const [first, last] = this.plot.across;
      const share = (this.surface.placeOf(event)[0] - MARGINS.left) / this.inner[0];
      const { step = 1 } = this.plot;
      onPick(first + step * Math.round((clamp(share, 0, 1) * (last - first)) / step));
    };
    canvas.addEventListener("pointerdown", pick);
    canvas.addEventListener("pointermove", pick);
  }

  show(plot: Plot): void {
    this.plot = plot;
    this.paint();
  }

  private get inner(): Point {
    const [width, height] = this.surface.size;
    return [width - MARGINS.left - MARGINS.right, height - MARGINS.top - MARGINS.bottom];
  }

  private paint(): void {
    const [context, plot] = [this.surface.cleared(), this.plot];
    if (!context || !plot) return;
    const { across, warp = (value) => value, band, cursor, step = 1 } = plot;
    const [[first, last], [low, high]] = [across, plot.range ?? rangeOf(plot)];
    const [width, height] = this.inner;
    const pen = new Pen(context, ([x, y]) => [
      MARGINS.left + (width * (x - first)) / Math.max(last - first, 1),
      MARGINS.top + (height * (warp(high) - warp(clamp(y, low, high)))) / (warp(high) - warp(low)),
    ]);
    const rule = (value: number) => across.map((x): Point => [x, value]);

    if (band) pen.box([first, band[0]], [last, band[1]], COLOURS.good, 0.09);
    const taken: number[] = [];
    for (const tick of [...(plot.ticks ?? []), high, low]) {
      const [, y] = pen.toPx([first, tick]);
      if (tick < low || tick > high || taken.some((other) => Math.abs(other - y) < 12)) continue;
      taken.push(y);
      pen.line(rule(tick), { colour: COLOURS.line, alpha: 0.7 });
      pen.text([first, tick], fixed(tick, 0), { align: "right", shift: [-6, 0], size: 10 });
    }
    for (const x of multiples(roundStep(((last - first) * TICK_PX) / width), first, last)) {
      pen.text([x, low], String(x), { shift: [0, 11], size: 10 });
    }
    for (const level of plot.levels ?? []) pen.line(rule(level.value), level);
    for (const series of plot.series) {
      const places = series.values.map((value, at): Point => [first + at * step, value]);
      pen.line(places, { width: 1.5, ...series });
      const picked = places[Math.round(((cursor ?? NaN) - first) / step)];
      if (picked && Number.isFinite(picked[1])) pen.dot(picked, 2.5, series.colour);
    }
    if (cursor === undefined) return;
    pen.line(
      [low, high].map((y) => [cursor, y]),
      { colour: COLOURS.ink, alpha: 0.8 },
    );
  }
}
