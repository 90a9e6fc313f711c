/**
 * The easy way to fly: a client of the assist, as a bot is. The sticks ask for speeds, so letting
 * go stops the craft. It keeps clear of the ground, homes on a goal that is ahead, and lands gently.
 */

import { clamp } from "../../canvas/viewport";
import { bearingDeg, levelDistance, moved, RAD_A_DEG, wrapped } from "../bearings";
import type { Assist, Observation, Place } from "../protocol";
import type { Goal } from "./goal";
import type { Sticks } from "./sticks";

/** Holding forward homes on a goal within this angle of the nose, or this near. */
export const HOMING_DEG = 30;
/** Descending within this distance of the goal's pad settles on its middle. */
export const SETTLING_M = 45;

const CRUISE_M_S = 45;
const SLIDE_M_S = 10;
const CLIMB_M_S = 7;
/** What a laden craft can be counted on for. */
const SURE_CLIMB_M_S = 3;
const BRAKING_M_S2 = 1.8;
const TURN_DEG_S = 40;
const CRUISE_BANK_DEG = 28;
const MOST_TILT_DEG = 20;
const TILT_DEG_PER_M_S = 3.6;
const CLEARANCE_M = 30;
const LOOK_M = 1200;
const LOOK_STEP_M = 25;

/** The highest thing within a margin of a place. */
export type TopM = (x: number, y: number, marginM: number) => number;
type Level = readonly [ahead: number, right: number];

/** Over the ground, or through the air where there is no fix. */
function levelVelocity({ velocity_m_s, airspeed_m_s, heading_deg }: Observation): Level {
  if (!velocity_m_s) return airspeed_m_s;
  const [sin, cos] = [Math.sin(heading_deg * RAD_A_DEG), Math.cos(heading_deg * RAD_A_DEG)];
  const [east, north] = velocity_m_s;
  return [east * sin + north * cos, east * cos - north * sin];
}

/** The altitude that clears what lies on a course, and the speed at which there is time to reach it. */
function lookAhead(from: Place, courseDeg: number, reachM: number, topM: TopM) {
  let [safeM, mostSpeed] = [-Infinity, CRUISE_M_S];
  for (let aheadM = 0; aheadM <= reachM + LOOK_STEP_M - 1; aheadM += LOOK_STEP_M) {
    const [x, y] = moved(from, courseDeg, Math.min(aheadM, reachM));
    const overM = topM(x, y, LOOK_STEP_M) + CLEARANCE_M;
    safeM = Math.max(safeM, overM - (0.6 * SURE_CLIMB_M_S * aheadM) / CRUISE_M_S);
    const shortM = overM - CLEARANCE_M / 2 - from[2];
    if (shortM > 0) mostSpeed = Math.min(mostSpeed, (aheadM * SURE_CLIMB_M_S) / (shortM + 9));
  }
  return { safeM, mostSpeed };
}

/** What the craft is to do. `courseDeg` is from the nose, and `turn` runs from -1 to 1. */
interface Intent {
  speed: number;
  courseDeg: number;
  climb: number;
  turn: number;
}

const climbBy = (riseM: number) => clamp(0.5 * riseM, -CLIMB_M_S, CLIMB_M_S);
const sinkAt = (heightM: number) => Math.min(0.7 + 0.3 * heightM, CLIMB_M_S);
const stoppableIn = (distanceM: number) =>
  Math.min(Math.sqrt(2 * BRAKING_M_S2 * distanceM), 0.22 * distanceM);
/** From 10 to 20 m/s, the assist has the nose follow the bank. */
const cruisingShare = ({ airspeed_m_s }: Observation) => clamp(airspeed_m_s[0] / 10 - 1, 0, 1);
const driftDeg = ([ahead, right]: Level) => Math.atan2(right, Math.max(ahead, 5)) / RAD_A_DEG;

export class EasyPilot {
  private isHoming = false;
  private isLanding = false;
  /** The tilt that holds the craft against the wind. */
  private trimDeg: Level = [0, 0];

  constructor(private readonly topM: TopM) {}

  steer(sticks: Sticks, seen: Observation, goal: Goal | null): Assist {
    const wantsUp = sticks.climb > 0 || sticks.forward > 0;
    this.isLanding = !wantsUp && seen.height_m < 1 && (this.isLanding || sticks.climb < 0);
    if (seen.status === "flying")
      return this.hold(this.intend(sticks, seen, goal), sticks.right, seen);
    this.trimDeg = [0, 0];
    return { pitch_deg: 0, roll_deg: 0, climb_m_s: wantsUp ? 3 : -1, turn_deg_s: 0 };
  }

  private intend(sticks: Sticks, seen: Observation, goal: Goal | null): Intent {
    const { position_m: at, height_m } = seen;
    const velocity = levelVelocity(seen);
    const speed = Math.hypot(...velocity);
    const asked: Intent = {
      speed: sticks.forward * (sticks.forward > 0 ? CRUISE_M_S : SLIDE_M_S),
      courseDeg: 0,
      climb: this.isLanding ? -1 : sticks.climb * (sticks.climb > 0 ? CLIMB_M_S : sinkAt(height_m)),
      turn: sticks.turn,
    };
    const isMoving = sticks.forward > 0 || speed > SLIDE_M_S + 2;
    if (!at) {
      // With no fix, only the height over what is straight below is known.
      return isMoving
        ? { ...asked, climb: Math.max(asked.climb, climbBy(4 * CLEARANCE_M - height_m)) }
        : asked;
    }
    const toGoM =
      goal && sticks.turn === 0 && sticks.right === 0 ? levelDistance(at, goal.at) : Infinity;
    const courseDeg = goal ? wrapped(bearingDeg(at, goal.at) - seen.heading_deg) : 0;
    const isAhead = Math.abs(courseDeg) < HOMING_DEG && toGoM > 3 && toGoM < Infinity;
    this.isHoming = sticks.forward > 0 && (isAhead || (this.isHoming && toGoM < 200));

    if (goal && goal.pad !== null && sticks.climb < 0 && toGoM < SETTLING_M) {
      const overDeckM = Math.min(at[2] - goal.at[2] - 2, height_m);
      // It keeps 10 m up until it is over the deck, and slow.
      const least = toGoM > 7 || speed > 2.5 ? climbBy(10 - overDeckM) : -sinkAt(overDeckM);
      return { speed: stoppableIn(toGoM), courseDeg, climb: Math.max(asked.climb, least), turn: 0 };
    }
    if (goal && this.isHoming) {
      const offDeg = courseDeg - cruisingShare(seen) * driftDeg(velocity);
      const homing = {
        speed: Math.min(asked.speed, stoppableIn(toGoM)),
        courseDeg,
        climb: sticks.climb === 0 ? climbBy(goal.at[2] - at[2]) : asked.climb,
        turn: toGoM > SETTLING_M ? clamp(offDeg / HOMING_DEG, -1, 1) : 0,
      };
      return this.clear(homing, at, seen.heading_deg + courseDeg, Math.min(toGoM, LOOK_M));
    }
    if (!isMoving) return asked;
    const trackDeg = seen.heading_deg + driftDeg(velocity);
    return this.clear(asked, at, trackDeg, sticks.forward > 0 ? LOOK_M : 6 * speed);
  }

  /** Climbs, and slows down, as much as the ground on the way calls for. */
  private clear(intent: Intent, at: Place, trackDeg: number, reachM: number): Intent {
    const { safeM, mostSpeed } = lookAhead(at, trackDeg, reachM, this.topM);
    return {
      ...intent,
      speed: Math.min(intent.speed, mostSpeed),
      climb: Math.max(intent.climb, climbBy(safeM - at[2])),
    };
  }

  private hold(
    { speed, courseDeg, climb, turn }: Intent,
    slide: number,
    seen: Observation,
  ): Assist {
    const [ahead, right] = levelVelocity(seen);
    const error: Level = [
      speed * Math.cos(courseDeg * RAD_A_DEG) - ahead,
      speed * Math.sin(courseDeg * RAD_A_DEG) + slide * SLIDE_M_S - right,
    ];
    const trimmed = (axis: 0 | 1) =>
      Math.hypot(ahead, right) < 3 && Math.abs(error[axis]) < 1.5
        ? clamp(this.trimDeg[axis] + 0.05 * error[axis], -6, 6)
        : 0.98 * this.trimDeg[axis];
    this.trimDeg = [trimmed(0), trimmed(1)];
    const mostDeg = Math.min(4 + 3 * seen.height_m, MOST_TILT_DEG);
    const tilt = (axis: 0 | 1) =>
      clamp(TILT_DEG_PER_M_S * error[axis] + this.trimDeg[axis], -mostDeg, mostDeg);
    const cruising = cruisingShare(seen);
    return {
      pitch_deg: -tilt(0),
      roll_deg: (1 - cruising) * tilt(1) + cruising * clamp(turn + slide, -1, 1) * CRUISE_BANK_DEG,
      climb_m_s: climb,
      turn_deg_s: (1 - cruising) * turn * TURN_DEG_S,
    };
  }
}
