import type { Pen } from "../../canvas/pen";
import type { Point } from "../../canvas/point";

const LONGEST = 24;

/** Writes names over a picture, and leaves out any that would cover an earlier one. */
export class Labels {
  private readonly taken: { at: Point; halfWidth: number }[] = [];

  constructor(
    private readonly pen: Pen,
    private readonly sizePx: number,
  ) {}

  /** Centred `abovePx` over a place of the pen's. */
  write(place: Point, name: string, colour: string, abovePx: number): void {
    const { pen, sizePx: size } = this;
    const letters = [...name];
    const text =
      letters.length > LONGEST
        ? `${letters.slice(0, LONGEST - 3).join("")}…${letters.slice(-2).join("")}`
        : name;
    const [x, y] = pen.toPx(place);
    const [at, halfWidth]: [Point, number] = [[x, y - abovePx], 0.3 * size * text.length + 2];
    const isCovered = this.taken.some(
      (other) =>
        Math.abs(other.at[0] - x) < other.halfWidth + halfWidth &&
        Math.abs(other.at[1] - at[1]) < 1.2 * size,
    );
    if (isCovered) return;
    this.taken.push({ at, halfWidth });
    pen.text(place, text, { colour, size, shift: [0, -abovePx] });
  }
}
