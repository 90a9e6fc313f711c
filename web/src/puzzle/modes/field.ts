import { corners, type Pen, roundStep } from "../../canvas/pen";
import { el } from "../../design/dom";
import { fact, note, section, swatch } from "../../design/fields";
import { fixed } from "../../design/format";
import { PuzzleField } from "../../engine/generated/engine";
import { COLOURS, heatRgb } from "../colours";
import { Errand } from "../engine/client";
import { HeatKey } from "../panels/heatKey";
import type { Session } from "../session";
import { paintStart } from "../stage/craft";
import type { Grid, Point, Way } from "../types";
import { bled, type Contour, contoursOf } from "./contours";
import type { Mode } from "./mode";

const SPACING_M = 20;
const MOST_CONTOURS = 45;

const metres = (length: number) => `${fixed(length, 0)} m`;

/** One pixel for each value, with the top row first. */
function heatMap(grid: Grid, farthest: number): HTMLCanvasElement {
  const { columns, rows } = grid;
  const image = new ImageData(columns, rows);
  for (const [at, value] of bled(grid).entries()) {
    if (Number.isNaN(value)) continue;
    const pixel = (rows - 1 - Math.floor(at / columns)) * columns + (at % columns);
    image.data.set([...heatRgb(1 - value / farthest), 190], 4 * pixel);
  }
  const canvas = el("canvas", { width: String(columns), height: String(rows) });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** The distance to the pad, round the ground, as the searches' scores measure it. */
export class FieldMode implements Mode {
  readonly dock: HTMLElement;
  readonly panel: HTMLElement;
  private level = "";
  private field: PuzzleField | null = null;
  private picture: { image: HTMLCanvasElement; contours: Contour[] } | null = null;
  private way: Way | null = null;

  private readonly survey = new Errand(() => this.makePicture());
  private readonly key = new HeatKey();
  private readonly step = el("span");
  private readonly from = fact("From");
  private readonly length = fact("Round the ground");
  private readonly bends = fact("Bends");

  constructor(private readonly session: Session) {
    const legend = [this.key.root, this.step, swatch(COLOURS.ink, "The shortest way")];
    this.dock = el("div", "legend", el("span", "caption", "Distance to the pad"), ...legend);
    this.panel = el(
      "div",
      "stack",
      section(
        "The way to the pad",
        this.from.root,
        this.length.root,
        this.bends.root,
        note("Point at the map, or tap it, to see the way from there."),
      ),
      section(
        "Why it matters",
        note(
          "A search needs to know which of two crashes came closer. In a straight line, the roof of a cave is right next to the pad, and a search that believes so crashes on the roof for ever.",
        ),
        note(
          "So the score measures the shortest way through the air, which bends only at corners of the ground. By that measure every place has a neighbour that is nearer, and leads on to the pad.",
        ),
      ),
    );
  }

  refresh(): void {
    const { text, start } = this.session.level;
    if (text === this.level) return;
    this.field?.free();
    [this.level, this.field, this.picture] = [text, new PuzzleField(text), null];
    this.step.textContent = "Measuring…";
    this.survey.request();
    this.hover([start[0], start[1]]);
  }

  hover([x, y]: Point): string {
    const { width, height } = this.session.rules;
    const isOnMap = x >= 0 && x < width && y >= 0 && y < height;
    this.way = isOnMap && this.field ? JSON.parse(this.field.way(x, y)) : null;
    this.from.show(`${Math.round(x)} ${Math.round(y)}`);
    this.length.show(this.way ? metres(this.way.length_m) : "no way");
    this.bends.show(this.way ? String(this.way.corners.length - 2) : "–");
    return "crosshair";
  }

  paintAir(pen: Pen): void {
    if (!this.picture) return;
    const [{ width, height }, { context }] = [this.session.rules, pen];
    // A value belongs to the middle of its pixel.
    const [left, top] = pen.toPx([-SPACING_M / 2, height + SPACING_M / 2]);
    const [right, bottom] = pen.toPx([width + SPACING_M / 2, -SPACING_M / 2]);
    context.save();
    context.beginPath();
    pen.trace(corners([0, 0], [width, height]));
    context.clip();
    context.drawImage(this.picture.image, left, top, right - left, bottom - top);
    context.restore();
    const strokes = this.picture.contours.flatMap((contour) => contour.strokes);
    pen.lines(strokes, { colour: COLOURS.night, alpha: 0.4 });
  }

  paint(pen: Pen): void {
    paintStart(pen, this.session.level.start);
    const [from] = this.way?.corners ?? [];
    if (!this.way || !from) return;
    pen.line(this.way.corners, { colour: COLOURS.night, width: 5, alpha: 0.4 });
    pen.line(this.way.corners, { colour: COLOURS.ink, width: 2 });
    for (const corner of this.way.corners) pen.dot(corner, 3, COLOURS.ink);
    pen.text(from, metres(this.way.length_m), { colour: COLOURS.ink, shift: [0, -30], size: 13 });
  }

  private async makePicture(): Promise<void> {
    const [{ level }, { analyst, rules }] = [this, this.session];
    const grid = await analyst.call("grid", level, rules.width, rules.height, SPACING_M);
    if (level !== this.level) return;
    const farthest = grid.values.reduce((most, value) => Math.max(most, value || 0), 1);
    const step = roundStep(Math.max(farthest / MOST_CONTOURS, 2 * SPACING_M));
    this.picture = { image: heatMap(grid, farthest), contours: contoursOf(grid, step) };
    this.key.show(metres(farthest), metres(0));
    this.step.replaceChildren(`A contour every ${metres(step)}`);
    this.session.redraw();
  }
}
