import type { Pair } from "./draft";

const MARGIN_PX = 26;
/** How far the zoom goes, as multiples of that which shows the whole world. */
const ZOOMS = [0.1, 200] as const;

/** Which part of the world the stage shows. Pixels count from the stage's top left. */
export class Viewport {
  pixelsAMetre = 1;
  private sizePx: Pair = [1, 1];
  private middleM: Pair = [0, 0];
  /** The radius of what the view was last fitted to. */
  private reachM = 1;

  constructor(private readonly onChange: () => void) {}

  get middlePx(): Pair {
    return [this.sizePx[0] / 2, this.sizePx[1] / 2];
  }

  toPx([x, y]: Pair): Pair {
    const [left, top] = this.middlePx;
    return [
      left + (x - this.middleM[0]) * this.pixelsAMetre,
      top - (y - this.middleM[1]) * this.pixelsAMetre,
    ];
  }

  toM([x, y]: Pair): Pair {
    const [left, top] = this.middlePx;
    return [
      this.middleM[0] + (x - left) / this.pixelsAMetre,
      this.middleM[1] - (y - top) / this.pixelsAMetre,
    ];
  }

  /** Keeps the same part of the world in view. */
  resize(width: number, height: number): void {
    const zoom = this.pixelsAMetre / this.fittingScale();
    this.sizePx = [width, height];
    this.pixelsAMetre = zoom * this.fittingScale();
    this.onChange();
  }

  fit(reachM: number): void {
    this.reachM = reachM;
    this.middleM = [0, 0];
    this.pixelsAMetre = this.fittingScale();
    this.onChange();
  }

  pan([right, down]: Pair): void {
    this.middleM = this.toM([this.middlePx[0] - right, this.middlePx[1] - down]);
    this.onChange();
  }

  /** What is at `aboutPx` stays there. */
  zoom(factor: number, aboutPx: Pair = this.middlePx): void {
    const [aboutM, fitting] = [this.toM(aboutPx), this.fittingScale()];
    const wanted = this.pixelsAMetre * factor;
    this.pixelsAMetre = Math.min(Math.max(wanted, ZOOMS[0] * fitting), ZOOMS[1] * fitting);
    const [x, y] = this.toPx(aboutM);
    this.pan([aboutPx[0] - x, aboutPx[1] - y]);
  }

  /** Pans as little as brings this place into view. */
  reveal(placeM: Pair): void {
    const at = this.toPx(placeM);
    const shift = (axis: 0 | 1) =>
      Math.min(Math.max(at[axis], MARGIN_PX), this.sizePx[axis] - MARGIN_PX) - at[axis];
    this.pan([shift(0), shift(1)]);
  }

  private fittingScale(): number {
    return Math.max(Math.min(...this.sizePx) / 2 - MARGIN_PX, 1) / this.reachM;
  }
}
