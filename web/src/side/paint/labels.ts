import { distance } from "../../design/format";
import { overlap } from "../clearing";
import type { Lens } from "../lens";
import { angleOf, type Box, holds, type Point, polar } from "../point";
import { fill, font, INK, type Pen, polygon, strokeEdged } from "./pen";

const HEIGHT_PX = 20;
/** Tried in turn, from the way that a label would like to lie. */
const TURNS_RAD = [0, 0.7, -0.7, 1.5, -1.5, Math.PI];

/** Words beside marks. The first to ask gets the best place, and none covers another or a panel. */
export class Labels {
  private readonly taken: Box[];

  constructor(
    private readonly pen: Pen,
    private readonly box: Box,
    panels: readonly Box[],
  ) {
    this.taken = [...panels];
  }

  keepClear([x, y]: Point, radius: number): void {
    this.taken.push({ left: x - radius, top: y - radius, right: x + radius, bottom: y + radius });
  }

  /** Puts `text` about `away` pixels from `mark`, towards `way` if there is room. */
  put(text: string, colour: string, mark: Point, way: Point, away = 14, pixels = 11): void {
    const { pen } = this;
    if (!holds(this.box, mark)) return;
    pen.font = font(pixels);
    const [wide, tall] = [pen.measureText(text).width / 2 + 7, (HEIGHT_PX + pixels - 11) / 2];
    for (const further of [0, HEIGHT_PX + 4]) {
      for (const turnRad of TURNS_RAD) {
        const [cos, sin] = polar(1, angleOf(way) + turnRad);
        const out = Math.min(
          (away + further + wide) / Math.abs(cos),
          (away + further + tall) / Math.abs(sin),
        );
        const [x, y] = [mark[0] + cos * out, mark[1] + sin * out];
        const place = { left: x - wide, top: y - tall, right: x + wide, bottom: y + tall };
        const fits =
          holds(this.box, [place.left, place.top]) && holds(this.box, [place.right, place.bottom]);
        if (!fits || this.taken.some((other) => overlap(other, place))) continue;
        this.taken.push(place);
        pen.beginPath();
        pen.roundRect(place.left, place.top, 2 * wide, 2 * tall, 6);
        fill(pen, "rgb(11 13 18 / 0.74)");
        pen.fillStyle = colour;
        pen.textAlign = "center";
        pen.textBaseline = "middle";
        pen.fillText(text, x, y + 0.5);
        return;
      }
    }
  }
}

/** A round length of between 40 and 100 pixels, at the foot of `clear`. */
export function paintScale(pen: Pen, lens: Lens, clear: Box, labels: Labels): void {
  const mostM = 100 / lens.pixelsAMetre;
  const decade = 10 ** Math.floor(Math.log10(mostM));
  const lengthM = decade * ([5, 2].find((each) => each * decade <= mostM) ?? 1);
  const [left, y] = [clear.left + 16, clear.bottom - 14];
  const right = left + lengthM * lens.pixelsAMetre;
  polygon(pen, [
    [left, y - 4],
    [left, y],
    [right, y],
    [right, y - 4],
  ]);
  strokeEdged(pen, INK.soft, 1.2);
  const [value, unit] = distance(lengthM);
  pen.font = font(11, 500);
  pen.fillStyle = INK.plain;
  pen.textAlign = "center";
  pen.textBaseline = "alphabetic";
  pen.fillText(`${value.replace(/\.0$/, "")} ${unit}`, (left + right) / 2, y - 6);
  labels.keepClear([(left + right) / 2, y - 6], 24);
}
