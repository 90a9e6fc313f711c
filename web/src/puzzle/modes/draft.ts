// A level while it is drawn. It may be one that the engine refuses.
import { clamp } from "../../canvas/viewport";
import type { Ground, Point, Shown } from "../types";

export interface Draft extends Ground {
  start: Shown;
}

export function textOf({ points, start }: Draft): string {
  return `${[[points.length], ...points, start].map((line) => line.join(" ")).join("\n")}\n`;
}

export const gap = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The nearest whole place on a map of this size. */
export function onMap([x, y]: Point, [width, height]: Point): Point {
  return [clamp(Math.round(x), 0, width - 1), clamp(Math.round(y), 0, height - 1)];
}

export function pointNear({ points }: Draft, place: Point, reach: number): number | null {
  const gaps = points.map((point) => gap(point, place));
  const least = Math.min(...gaps);
  return least < reach ? gaps.indexOf(least) : null;
}

/** Where a new point would go: its number, and the nearest place on the ground. */
export function groundNear({ points }: Draft, place: Point, reach: number) {
  let nearest: { index: number; place: Point } | null = null;
  for (const [index, to] of points.entries()) {
    const from = points[index - 1];
    if (!from) continue;
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const along = ((place[0] - from[0]) * dx + (place[1] - from[1]) * dy) / (dx * dx + dy * dy);
    const foot: Point = [from[0] + clamp(along, 0, 1) * dx, from[1] + clamp(along, 0, 1) * dy];
    if (gap(foot, place) < (nearest ? gap(nearest.place, place) : reach)) {
      nearest = { index, place: foot };
    }
  }
  return nearest;
}

export const isEnd = ({ points }: Draft, index: number) =>
  index === 0 || index === points.length - 1;

/**
 * The ends keep to the map's edges. Both ends of the only flat ground rise together, so that there
 * is always a pad; any other point snaps level with a neighbour that is within `snap`.
 */
export function withPointMoved(draft: Draft, index: number, [x, y]: Point, snap: number): Draft {
  const old = draft.points[index];
  if (!old) return draft;
  const points = [...draft.points];
  const [pad, ...others] = draft.flats;
  const isOnPad = (point?: Point) =>
    others.length === 0 && point !== undefined && pad?.some((end) => gap(end, point) === 0);
  const neighbours = [index - 1, index + 1];
  const partner = isOnPad(old) ? neighbours.find((at) => isOnPad(points[at])) : undefined;
  const level = neighbours
    .map((at) => points[at]?.[1] ?? NaN)
    .find((at) => Math.abs(at - y) < snap);
  const height = partner === undefined ? (level ?? y) : y;
  points[index] = [isEnd(draft, index) ? old[0] : x, height];
  if (partner !== undefined) points[partner] = [points[partner]?.[0] ?? x, height];
  return { ...draft, points };
}

export function withPointAdded(draft: Draft, index: number, place: Point): Draft {
  return { ...draft, points: draft.points.toSpliced(index, 0, place) };
}

export function withPointDeleted(draft: Draft, index: number): Draft {
  return isEnd(draft, index) ? draft : { ...draft, points: draft.points.toSpliced(index, 1) };
}

/** Replaces some of the seven numbers, from the one at `first` on. */
export function withStart(draft: Draft, first: number, ...values: number[]): Draft {
  const start: [...Shown] = [...draft.start];
  start.splice(first, values.length, ...values);
  return { ...draft, start };
}
