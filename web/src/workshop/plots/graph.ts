import { COLOURS } from "../../canvas/colours";
import { Pen, type Stroke } from "../../canvas/pen";
import type { Point } from "../../canvas/point";
import { Surface } from "../../canvas/surface";
import { el } from "../../design/dom";
import { type Axis, scaleOf, ticksOf } from "./axis";

export const MARGINS = { left: 42, right: 10, top: 6, bottom: 18 };
const TICK_PX: Point = [56, 22];
/** A canvas drops a line whose end is absurdly far outside it. */
const FURTHEST = 1000;

export interface Drawing {
  across: Axis;
  up: Axis;
  /** Widens one axis, so that a circle is round. */
  isMap?: boolean;
  paint(pen: Pen): void;
}

function widened({ range: [low, high] }: Axis, span: number): Axis {
  return { range: [(low + high - span) / 2, (low + high + span) / 2] };
}

/** A line through pairs of values, with a gap at each null, and a dot for a value on its own. */
export function curve(
  pen: Pen,
  xs: readonly number[],
  ys: readonly (number | null)[],
  stroke: Stroke,
) {
  const places = ys.map((y, at): Point => [xs[at] ?? NaN, y ?? NaN]);
  pen.line(places, { width: 1.5, ...stroke });
  for (const [at, place] of places.entries()) {
    const isAlone = ys[at] != null && ys[at - 1] == null && ys[at + 1] == null;
    if (isAlone) pen.dot(place, 1.5, stroke.colour);
  }
}

/** Two axes of any scale, and whatever is drawn between them. */
export class Graph {
  readonly root: HTMLElement;
  /** Holds the canvas, and anything that lies over it. */
  readonly frame: HTMLElement;
  readonly surface: Surface;
  /** As last drawn. */
  toPx: (place: Point) => Point = () => [NaN, NaN];
  private drawing: Drawing | null = null;

  constructor(title: string, ...legend: (Node | string)[]) {
    this.surface = new Surface(`Plot: ${title}`, "", () => this.paint());
    this.frame = el("div", {}, this.surface.canvas);
    const caption = el("figcaption", {}, el("span", "plot-title", title), ...legend);
    this.root = el("figure", "chart", caption, this.frame);
  }

  show(drawing: Drawing | null): void {
    this.drawing = drawing;
    this.paint();
  }

  /** How far across the axis the pointer is, from 0 to 1. */
  shareAt(event: MouseEvent): number {
    const share = (this.surface.placeOf(event)[0] - MARGINS.left) / this.inner[0];
    return Math.min(Math.max(share, 0), 1);
  }

  private get inner(): Point {
    const [width, height] = this.surface.size;
    return [width - MARGINS.left - MARGINS.right, height - MARGINS.top - MARGINS.bottom];
  }

  private axesOf({ across, up, isMap }: Drawing): [Axis, Axis] {
    if (!isMap) return [across, up];
    const [width, height] = this.inner;
    const spanOf = ({ range: [low, high] }: Axis) => high - low;
    const perPx = Math.max(spanOf(across) / width, spanOf(up) / height);
    return [widened(across, perPx * width), widened(up, perPx * height)];
  }

  private paint(): void {
    const [context, drawing, [width, height]] = [this.surface.cleared(), this.drawing, this.inner];
    if (!context || !drawing || width <= 0 || height <= 0) return;
    const [across, up] = this.axesOf(drawing);
    const [right, rise] = [scaleOf(across), scaleOf(up)];
    const near = (share: number) => Math.min(Math.max(share, -FURTHEST), FURTHEST);
    this.toPx = ([x, y]) => [
      MARGINS.left + width * near(right(x)),
      MARGINS.top + height * (1 - near(rise(y))),
    ];
    const pen = new Pen(context, this.toPx);
    for (const { value, label } of ticksOf(up, height / TICK_PX[1])) {
      const rule = across.range.map((x): Point => [x, value]);
      pen.line(rule, { colour: COLOURS.line, alpha: label === "0" ? 1 : 0.55 });
      pen.text([across.range[0], value], label, { align: "right", shift: [-6, 0], size: 10 });
    }
    for (const { value, label } of ticksOf(across, width / TICK_PX[0])) {
      const rule = up.range.map((y): Point => [value, y]);
      pen.line(rule, { colour: COLOURS.line, alpha: 0.3 });
      pen.text([value, up.range[0]], label, { shift: [0, 11], size: 10 });
    }
    context.save();
    context.beginPath();
    context.rect(MARGINS.left - 2, MARGINS.top - 3, width + 6, height + 6);
    context.clip();
    drawing.paint(pen);
    context.restore();
  }
}
