import type { Grid, Point } from "../types";

export interface Contour {
  value: number;
  /** Each is a short stroke across one cell. */
  strokes: Point[][];
}

/** Round a cell, from its lower left. */
const CORNERS: readonly Point[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** By marching squares, at each multiple of `step`. */
export function contoursOf({ columns, rows, spacing, values }: Grid, step: number): Contour[] {
  const contours = new Map<number, Point[][]>();
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const heights = CORNERS.map(([x, y]) => values[(row + y) * columns + column + x] ?? NaN);
      const [low, high] = [Math.min(...heights), Math.max(...heights)];
      const value = Math.floor(high / step) * step;
      // A distance changes no faster than one moves, so a greater jump has a wall in it.
      if (!(low < value && high - low < 1.5 * spacing)) continue;
      const crossings = CORNERS.flatMap(([x, y], corner): Point[] => {
        const [nextX = 0, nextY = 0] = CORNERS[(corner + 1) % 4] ?? [];
        const [from = 0, to = 0] = [heights[corner], heights[(corner + 1) % 4]];
        if (from < value === to < value) return [];
        const share = (value - from) / (to - from);
        const place = [column + x + share * (nextX - x), row + y + share * (nextY - y)] as const;
        return [[place[0] * spacing, place[1] * spacing]];
      });
      const strokes = contours.get(value) ?? [];
      while (crossings.length > 0) strokes.push(crossings.splice(0, 2));
      contours.set(value, strokes);
    }
  }
  return [...contours].map(([value, strokes]) => ({ value, strokes }));
}

/** Lets each gap take a neighbour's value, so that colour reaches right up to the ground. */
export function bled({ columns, values }: Grid): Float32Array {
  return values.map((value, at) => {
    if (!Number.isNaN(value)) return value;
    const sideways = [at % columns > 0 ? -1 : 0, (at + 1) % columns > 0 ? 1 : 0];
    const around = [0, ...sideways].flatMap((aside) =>
      [0, columns, -columns].map((up) => values[at + aside + up] ?? NaN),
    );
    return around.find((other) => !Number.isNaN(other)) ?? NaN;
  });
}
