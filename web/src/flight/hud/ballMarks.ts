import type { Frame, Vector } from "../../engine/types";
import { add, dot, length, scale, subtract, unit } from "../../engine/vector";

const UP: Vector = [0, 0, 1];
/** Slower than this, the motion has no direction worth showing. */
const STILL_M_S = 0.3;

/** Directions as seen along the thrust: right and up on the ball, and out of it. */
export interface BallMarks {
  zenith: Vector;
  retrograde: Vector | null;
  /** Where to thrust for the nearest landing. */
  landing: Vector | null;
  /** Over the ground: to the right of the screen, and into it. */
  drift_m_s: readonly [number, number];
  tilt_deg: number;
}

/** The ball is centred on the thrust, and turned so that steering towards a mark reaches it. */
export function ballMarks(
  frame: Frame,
  onScreen: (fixed: Vector) => Vector,
  landing: Vector | null = null,
): BallMarks {
  const nose = onScreen(frame.thrust_direction);
  const carried = (axis: Vector) =>
    unit(subtract(axis, scale(add(UP, nose), dot(axis, nose) / Math.max(1 + nose[2], 1e-9))), axis);
  const [right, forward] = [carried([1, 0, 0]), carried([0, 1, 0])];
  const onBall = (v: Vector): Vector => [dot(v, right), dot(v, forward), dot(v, nose)];
  const velocity = onScreen(frame.velocity_m_s);
  return {
    zenith: onBall(UP),
    retrograde: length(velocity) > STILL_M_S ? onBall(unit(scale(velocity, -1), UP)) : null,
    landing: landing && onBall(onScreen(landing)),
    drift_m_s: [velocity[0], velocity[1]],
    tilt_deg: (Math.acos(Math.min(Math.max(nose[2], -1), 1)) * 180) / Math.PI,
  };
}
