import type { Frame, World } from "../engine/types";
import { subtract } from "../engine/vector";
import type { Plane } from "./plane";
import { angleOf, clamp, minus, type Point, polar, ramp, size, wrapped } from "./point";

const SETTLING_S = 0.6;

/** Where the craft is in the plane, and the time that its effects go by. */
export interface Pose {
  /** The middle of the feet. */
  feetM: Point;
  groundM: Point;
  /** Angles in the plane: the craft's own up, and the ground's. */
  axisRad: number;
  groundRad: number;
  /** Through the air. */
  airVelocity: Point;
  heightM: number;
  /** The share of full thrust that shows. */
  thrust: number;
  crashed: boolean;
  /** Real time since the flight ended. */
  afterS: number;
  /** Flight time, which then runs on in real time. So effects pause and rewind with the flight. */
  clockS: number;
}

export function poseOf(frame: Frame, world: World, plane: Plane, afterS: number): Pose {
  const crashed = frame.outcome?.outcome === "crashed";
  const landed = frame.outcome?.outcome === "landed";
  const placeM = plane.place(frame.position_m);
  const groundM = polar(size(placeM) - frame.height_m, angleOf(placeM));
  const groundRad = angleOf(plane.flatten(frame.ground_normal));
  const thrustRad = angleOf(plane.flatten(frame.thrust_direction));
  const settled = landed ? ramp(afterS, 0, SETTLING_S) : 0;
  const axisRad = thrustRad + settled * wrapped(groundRad - thrustRad);
  return {
    // The last step may end underground.
    feetM: landed
      ? groundM
      : minus(placeM, polar(Math.min(world.touchdown.height_m, 1.5), axisRad)),
    groundM,
    axisRad,
    groundRad,
    airVelocity: plane.flatten(subtract(frame.velocity_m_s, frame.wind_m_s)),
    heightM: Math.max(frame.height_m - world.touchdown.height_m, 0),
    thrust: crashed ? 0 : clamp(frame.thrust_share, 0, 1.2) * Math.max(1 - afterS / 0.4, 0),
    crashed,
    afterS,
    clockS: frame.time_s + afterS,
  };
}
