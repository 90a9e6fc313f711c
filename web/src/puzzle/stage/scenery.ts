import { corners, multiples, type Pen, roundStep } from "../../canvas/pen";
import type { Viewport } from "../../canvas/viewport";
import { COLOURS } from "../colours";
import type { Ground, Point } from "../types";

const GRID_PX = 70;

function upright(pen: Pen, height: number, low: string, high: string): CanvasGradient {
  const gradient = pen.context.createLinearGradient(...pen.toPx([0, 0]), ...pen.toPx([0, height]));
  gradient.addColorStop(0, low);
  gradient.addColorStop(1, high);
  return gradient;
}

/** The part of the map that is in view, and the round values that cross it. */
function gridOf(view: Viewport) {
  const [[left, top], [right, bottom]] = [view.toMap([0, 0]), view.toMap(view.sizePx)];
  const low: Point = [Math.max(left, 0), Math.max(bottom, 0)];
  const high: Point = [Math.min(right, view.map[0]), Math.min(top, view.map[1])];
  const step = roundStep(GRID_PX / view.pixelsAMetre);
  return { low, high, xs: multiples(step, low[0], high[0]), ys: multiples(step, low[1], high[1]) };
}

export function paintSky(pen: Pen, view: Viewport): void {
  pen.box([0, 0], view.map, upright(pen, view.map[1], COLOURS.horizon, COLOURS.zenith));
  const { low, high, xs, ys } = gridOf(view);
  const lines = [
    ...xs.map((x) => corners([x, low[1]], [x, high[1]])),
    ...ys.map((y) => corners([low[0], y], [high[0], y])),
  ];
  pen.lines(lines, { colour: COLOURS.line, alpha: 0.45 });
  pen.line(corners([0, 0], view.map), { colour: COLOURS.line });
}

export function paintGround(pen: Pen, view: Viewport, { points, flats }: Ground): void {
  const feet = [points.at(-1), points[0]].map((end): Point => [end?.[0] ?? 0, 0]);
  pen.fill([...points, ...feet], upright(pen, view.map[1], COLOURS.bedrock, COLOURS.rock));
  pen.line(points, { colour: COLOURS.crust, width: 1.5 });
  pen.lines(flats, { colour: COLOURS.good, width: 9, alpha: 0.16 });
  pen.lines(flats, { colour: COLOURS.good, width: 3 });
}

export function paintRulers(pen: Pen, view: Viewport): void {
  const { low, xs, ys } = gridOf(view);
  const isFramed = view.toPx(low)[1] < view.sizePx[1] - 14;
  for (const x of xs) pen.text([x, low[1]], String(x), { shift: [0, isFramed ? 9 : -9], size: 10 });
  for (const y of ys.filter((y) => (y - low[1]) * view.pixelsAMetre > 20)) {
    pen.text([low[0], y], String(y), { align: "left", shift: [4, 8], size: 10 });
  }
}
