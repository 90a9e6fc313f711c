import type { Pen } from "../../canvas/pen";
import type { Point } from "../../canvas/point";

const LONGEST = 24;

/** A rectangle, by its middle, in pixels. */
export interface Patch {
  at: Point;
  halfWidth: number;
  halfHeight: number;
}

/** Writes names over a picture, and leaves out any that would cover an earlier one. */
export class Labels {
  private readonly taken: Patch[] = [];

  constructor(
    private readonly pen: Pen,
    private readonly sizePx: number,
  ) {}

  avoid(...patches: readonly Patch[]): void {
    this.taken.push(...patches);
  }

  /** Centred `abovePx` over a place of the pen's. Says whether there was room. */
  write(place: Point, name: string, colour: string, abovePx: number): boolean {
    const { pen, sizePx: size } = this;
    const letters = [...name];
    const text =
      letters.length > LONGEST
        ? `${letters.slice(0, LONGEST - 3).join("")}…${letters.slice(-2).join("")}`
        : name;
    const [x, y] = pen.toPx(place);
    const [at, halfWidth]: [Point, number] = [[x, y - abovePx], 0.3 * size * text.length + 2];
    const halfHeight = 0.6 * size;
    const isCovered = this.taken.some(
      (other) =>
        Math.abs(other.at[0] - x) < other.halfWidth + halfWidth &&
        Math.abs(other.at[1] - at[1]) < other.halfHeight + halfHeight,
    );
    if (isCovered) return false;
    this.taken.push({ at, halfWidth, halfHeight });
    pen.text(place, text, { colour, size, shift: [0, -abovePx] });
    return true;
  }
}
