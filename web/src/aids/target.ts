import type { Input, Vector } from "../engine/types";

const GRAINS_A_RADIAN = (180 / Math.PI) * 1e7;

/** Moves the target to the ground at a planet-fixed point. */
export function targetInput([x, y, z]: Vector): Input {
  const grains = (angleRad: number) => Math.round(angleRad * GRAINS_A_RADIAN) + 0;
  return { target: [grains(Math.atan2(z, Math.hypot(x, y))), grains(Math.atan2(y, x))] };
}
