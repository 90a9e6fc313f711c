/** A place or a direction in the plane of the picture. */
export type Point = readonly [number, number];

/** In CSS pixels, from the canvas's top left. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const TURN = 2 * Math.PI;

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Point, by: number): Point => [a[0] * by, a[1] * by];
export const size = (a: Point): number => Math.sqrt(a[0] * a[0] + a[1] * a[1]);
export const gap = (a: Point, b: Point): number => size(minus(a, b));
export const along = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const angleOf = (a: Point): number => Math.atan2(a[1], a[0]);

export function polar(radius: number, angleRad: number): Point {
  return [radius * Math.cos(angleRad), radius * Math.sin(angleRad)];
}

export function turned([x, y]: Point, byRad: number): Point {
  const [sin, cos] = [Math.sin(byRad), Math.cos(byRad)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

export function between(a: Point, b: Point, share: number): Point {
  return [lerp(a[0], b[0], share), lerp(a[1], b[1], share)];
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** 0 up to `from`, 1 from `to` on, and without a corner at either. */
export function ramp(value: number, from: number, to: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The same angle, within half a turn of zero. */
export const wrapped = (angleRad: number): number => angleRad - TURN * Math.round(angleRad / TURN);

/** The share of a gap that closes in `elapsedS`, whatever the frame rate. */
export const easing = (perSecond: number, elapsedS: number): number =>
  1 - Math.exp(-perSecond * elapsedS);

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;

export function holds(box: Box, [x, y]: Point, margin = 0): boolean {
  const { left, top, right, bottom } = box;
  return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
}
