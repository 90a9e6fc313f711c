import type { Vector } from "./types";

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector): number => Math.sqrt(dot(a, a));
export const scale = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by];
export const add = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vector, b: Vector): Vector => add(a, scale(b, -1));
export const mix = (a: Vector, b: Vector, share: number): Vector =>
  add(a, scale(subtract(b, a), share));

export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** `fallback` stands in where `a` has no direction. */
export function unit(a: Vector, fallback: Vector): Vector {
  const size = length(a);
  return size > 1e-9 ? scale(a, 1 / size) : fallback;
}

/** Maps planet-fixed vectors to right, forward and up, for someone facing `headingRad`. */
export function facing(position: Vector, headingRad: number): (fixed: Vector) => Vector {
  const up = unit(position, [0, 0, 1]);
  const east = unit(cross([0, 0, 1], up), [0, 1, 0]);
  const forward = add(
    scale(cross(up, east), Math.cos(headingRad)),
    scale(east, Math.sin(headingRad)),
  );
  const right = cross(forward, up);
  return (fixed) => [dot(fixed, right), dot(fixed, forward), dot(fixed, up)];
}
