import type { Point } from "./point";

/** Room for the rulers. */
const MARGIN_PX = 16;
/** As multiples of the scale that shows the whole map. */
const ZOOMS = [0.5, 400] as const;

export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);

/** Which part of the map the stage shows. Pixels count from the stage's top left. */
export class Viewport {
  sizePx: Point = [1, 1];
  private zoomed = 1;
  private middle: Point;

  constructor(readonly map: Point) {
    this.middle = [map[0] / 2, map[1] / 2];
  }

  get pixelsAMetre(): number {
    const fitting = (axis: 0 | 1) =>
      Math.max(this.sizePx[axis] - 2 * MARGIN_PX, 1) / this.map[axis];
    return this.zoomed * Math.min(fitting(0), fitting(1));
  }

  get middlePx(): Point {
    return [this.sizePx[0] / 2, this.sizePx[1] / 2];
  }

  toPx([x, y]: Point): Point {
    const [[left, top], scale] = [this.middlePx, this.pixelsAMetre];
    return [left + (x - this.middle[0]) * scale, top - (y - this.middle[1]) * scale];
  }

  toMap([x, y]: Point): Point {
    const [[left, top], scale] = [this.middlePx, this.pixelsAMetre];
    return [this.middle[0] + (x - left) / scale, this.middle[1] - (y - top) / scale];
  }

  fit(): void {
    [this.zoomed, this.middle] = [1, [this.map[0] / 2, this.map[1] / 2]];
  }

  /** The map cannot be dragged out of sight. */
  pan([right, down]: Point): void {
    const [x, y] = this.toMap([this.middlePx[0] - right, this.middlePx[1] - down]);
    this.middle = [clamp(x, 0, this.map[0]), clamp(y, 0, this.map[1])];
  }

  /** What is at `aboutPx` stays there. */
  zoom(factor: number, aboutPx: Point = this.middlePx): void {
    const about = this.toMap(aboutPx);
    this.zoomed = clamp(this.zoomed * factor, ...ZOOMS);
    const [x, y] = this.toPx(about);
    this.pan([aboutPx[0] - x, aboutPx[1] - y]);
  }

  /** When zoomed in, pans as little as keeps this place well inside the stage. */
  follow(place: Point): void {
    if (this.zoomed <= 1) return;
    const at = this.toPx(place);
    const shift = (axis: 0 | 1) =>
      clamp(at[axis], 0.2 * this.sizePx[axis], 0.8 * this.sizePx[axis]) - at[axis];
    this.pan([shift(0), shift(1)]);
  }
}
