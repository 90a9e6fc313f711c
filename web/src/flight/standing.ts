import type { Frame, World } from "../engine/types";

const TOUCHING_M = 0.001;
const STILL_M_S = 0.001;

/** Waiting on the ground for lift-off. As in orbit, no impact is predicted. */
export function isStanding(frame: Frame, world: World): boolean {
  const speed = Math.hypot(frame.descent_rate_m_s, frame.ground_speed_m_s);
  return frame.height_m < world.touchdown.height_m + TOUCHING_M && speed < STILL_M_S;
}
