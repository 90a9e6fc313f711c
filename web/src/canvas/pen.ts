import { COLOURS, FONT } from "./colours";
import type { Point } from "./point";

export interface Stroke {
  colour: string;
  width?: number;
  alpha?: number;
  dash?: number[];
}

export interface Lettering {
  colour?: string;
  align?: CanvasTextAlign;
  /** In pixels, right and down. */
  shift?: Point;
  size?: number;
}

/** Draws at places that `toPx` turns into pixels. Widths and sizes are in pixels. */
export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly toPx: (place: Point) => Point = (place) => place,
  ) {}

  /** Adds to the present path. A place that is not a number leaves a gap. */
  trace(places: readonly Point[]): void {
    let isDown = false;
    for (const place of places) {
      const [x, y] = this.toPx(place);
      if (isDown) this.context.lineTo(x, y);
      else this.context.moveTo(x, y);
      isDown = !Number.isNaN(y);
    }
  }

  lines(lines: Iterable<readonly Point[]>, { colour, width = 1, alpha = 1, dash }: Stroke): void {
    const { context } = this;
    context.beginPath();
    for (const line of lines) this.trace(line);
    [context.strokeStyle, context.lineWidth, context.globalAlpha] = [colour, width, alpha];
    context.setLineDash(dash ?? []);
    context.stroke();
    context.setLineDash([]);
    context.globalAlpha = 1;
  }

  line(places: readonly Point[], stroke: Stroke): void {
    this.lines([places], stroke);
  }

  fill(places: readonly Point[], paint: string | CanvasGradient, alpha = 1): void {
    const { context } = this;
    context.beginPath();
    this.trace(places);
    [context.fillStyle, context.globalAlpha] = [paint, alpha];
    context.fill();
    context.globalAlpha = 1;
  }

  box([left, low]: Point, [right, high]: Point, paint: string | CanvasGradient, alpha = 1): void {
    this.fill(corners([left, low], [right, high]), paint, alpha);
  }

  dot(place: Point, radius: number, colour: string, rim?: string): void {
    const { context } = this;
    context.beginPath();
    context.arc(...this.toPx(place), radius, 0, 2 * Math.PI);
    context.fillStyle = colour;
    context.fill();
    if (!rim) return;
    [context.strokeStyle, context.lineWidth] = [rim, 2];
    context.stroke();
  }

  /** With a dark edge, so that it reads on anything, and moved if it would be cut off sideways. */
  text(
    place: Point,
    text: string,
    { colour, align = "center", shift, size }: Lettering = {},
  ): void {
    const { context } = this;
    context.font = `500 ${size ?? 11}px ${FONT}`;
    const [[x, y], { width }] = [this.toPx(place), context.measureText(text)];
    const room = context.canvas.width / devicePixelRatio;
    if (x < 0 || x > room) return;
    const wanted =
      x + (shift?.[0] ?? 0) - width * (align === "left" ? 0 : align === "right" ? 1 : 0.5);
    const at = [Math.max(Math.min(wanted, room - width - 2), 2), y + (shift?.[1] ?? 0)] as const;
    [context.textBaseline, context.lineWidth] = ["middle", 3];
    [context.strokeStyle, context.fillStyle] = ["rgb(11 13 18 / 0.7)", colour ?? COLOURS.soft];
    context.strokeText(text, ...at);
    context.fillText(text, ...at);
  }
}

/** A rectangle's outline, closed. */
export function corners([left, low]: Point, [right, high]: Point): Point[] {
  return [
    [left, low],
    [right, low],
    [right, high],
    [left, high],
    [left, low],
  ];
}

/** The least of 1, 2, 5, 10, 20… that is at least this. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return ([1, 2, 5].find((digit) => digit * power >= least) ?? 10) * power;
}

export function multiples(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step);
  const length = Math.max(Math.floor(high / step) - first + 1, 0);
  return Array.from({ length }, (_, count) => (first + count) * step);
}
