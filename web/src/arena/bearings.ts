import type { Place, Spot } from "./protocol";

export const RAD_A_DEG = Math.PI / 180;

/** From -180 to 180. */
export const wrapped = (angleDeg: number) => angleDeg - 360 * Math.round(angleDeg / 360);

export const placeOf = (spot: Spot & { z_m?: number }): Place => [
  spot.x_m,
  spot.y_m,
  spot.z_m ?? 0,
];

export const levelDistance = (from: Place, to: Place) =>
  Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Clockwise from north. */
export const bearingDeg = (from: Place, to: Place) =>
  Math.atan2(to[0] - from[0], to[1] - from[1]) / RAD_A_DEG;

export function moved([x, y, z]: Place, headingDeg: number, distanceM: number): Place {
  const angle = headingDeg * RAD_A_DEG;
  return [x + distanceM * Math.sin(angle), y + distanceM * Math.cos(angle), z];
}

export function between(from: Place, to: Place, share: number): Place {
  const along = (axis: 0 | 1 | 2) => from[axis] + share * (to[axis] - from[axis]);
  return [along(0), along(1), along(2)];
}
