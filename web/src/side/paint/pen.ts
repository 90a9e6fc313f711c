import type { Lens } from "../lens";
import { type Box, between, type Point, TURN } from "../point";

export type Pen = CanvasRenderingContext2D;
export type Rgb = readonly [number, number, number];

/** The page's tokens, which a canvas cannot read. */
export const INK = {
  plain: "#f4f1ec",
  soft: "#c3c2c4",
  night: "#0b0d12",
  accent: "#ff9d57",
  good: "#74e0a5",
  warn: "#ffd166",
  bad: "#ff9086",
  cool: "#8fd0ff",
};

export const font = (pixels: number, weight = 600): string =>
  `${weight} ${pixels}px Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif`;

export function rgba([red, green, blue]: Rgb, alpha = 1): string {
  return `rgb(${red | 0} ${green | 0} ${blue | 0} / ${alpha.toFixed(3)})`;
}

export function polygon(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

export function circle(pen: Pen, [x, y]: Point, radius: number): void {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, TURN);
}

/** The shares of the way from `from` to `to` between which it is inside `box` (Liang and Barsky). */
function inside(from: Point, to: Point, box: Box, margin: number): [number, number] {
  let [enters, leaves] = [0, 1];
  const slab = (start: number, run: number, low: number, high: number) => {
    const [a, b] = [(low - margin - start) / run, (high + margin - start) / run];
    enters = Math.max(enters, Math.min(a, b));
    leaves = Math.min(leaves, Math.max(a, b));
  };
  slab(from[0], to[0] - from[0], box.left, box.right);
  slab(from[1], to[1] - from[1], box.top, box.bottom);
  return [enters, leaves];
}

/** Begins a path of only the parts that show: a dashed line of a million pixels stalls a frame. */
export function trace(pen: Pen, lens: Pick<Lens, "show" | "box">, placesM: readonly Point[]): void {
  pen.beginPath();
  let from: Point | null = null;
  let joined = false;
  for (const placeM of placesM) {
    const to = lens.show(placeM);
    if (from) {
      const [enters, leaves] = inside(from, to, lens.box, 40);
      if (enters < leaves) {
        if (!joined) pen.moveTo(...between(from, to, enters));
        pen.lineTo(...between(from, to, leaves));
      }
      joined = enters < leaves && leaves === 1;
    }
    from = to;
  }
}

export function stroke(pen: Pen, colour: string, width: number, dashes: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/** With a dark edge, so that it shows against any sky. */
export function strokeEdged(pen: Pen, colour: string, width: number, dashes: number[] = []): void {
  stroke(pen, "rgb(8 9 14 / 0.45)", width + 2.5, dashes);
  stroke(pen, colour, width, dashes);
}

export function fill(pen: Pen, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fill();
}

/** A soft round light. */
export function glow(pen: Pen, [x, y]: Point, radius: number, colour: Rgb, alpha: number): void {
  if (!(radius > 0 && alpha > 0.004)) return;
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, rgba(colour, alpha));
  light.addColorStop(0.45, rgba(colour, 0.4 * alpha));
  light.addColorStop(1, rgba(colour, 0));
  pen.fillStyle = light;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}
