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

export class EasyPilot {
  private isHoming = false;
  private isLanding = false;
  /** The tilt that holds the craft against the wind. */
  private trimDeg: Level = [0, 0];

  constructor(private readonly topM: TopM) {}

  steer(sticks: Sticks, seen: Observation, goal: Goal | null): Assist {
    const { position_m: at, heading_deg, height_m } = seen;
    const wantsUp = sticks.climb > 0 || sticks.forward > 0;
    this.isLanding = !wantsUp && height_m < 1 && (this.isLanding || sticks.climb < 0);
    if (seen.status !== "flying") {
      this.trimDeg = [0, 0];
      return { pitch_deg: 0, roll_deg: 0, climb_m_s: wantsUp ? 3 : -1, turn_deg_s: 0 };
    }
    const velocity = levelVelocity(seen);
    const speed = Math.hypot(...velocity);
    // The assist lets the nose follow the bank from 10 to 20 m/s.
    const cruising = clamp(seen.airspeed_m_s[0] / 10 - 1, 0, 1);
    const toGoM = at && goal ? levelDistance(at, goal.at) : Infinity;
    const offDeg = at && goal ? wrapped(bearingDeg(at, goal.at) - heading_deg) : 180;
    const isAhead = Math.abs(offDeg) < HOMING_DEG && toGoM > 3;
    const isFree = sticks.turn === 0 && sticks.right === 0 && toGoM < Infinity;
    this.isHoming = isFree && sticks.forward > 0 && (isAhead || (this.isHoming && toGoM < 200));
    const isSettling = isFree && sticks.climb < 0 && goal?.pad !== null && toGoM < SETTLING_M;

    let wantedSpeed = sticks.forward * (sticks.forward > 0 ? CRUISE_M_S : SLIDE_M_S);
    let courseDeg = 0;
    if (this.isHoming || isSettling) {
      const stoppable = Math.min(Math.sqrt(2 * BRAKING_M_S2 * toGoM), 0.22 * toGoM);
      [wantedSpeed, courseDeg] = [
        isSettling ? stoppable : Math.min(wantedSpeed, stoppable),
        offDeg,
      ];
    }

    let climb_m_s =
      sticks.climb * (sticks.climb > 0 ? CLIMB_M_S : Math.min(0.7 + 0.3 * height_m, CLIMB_M_S));
    if (this.isLanding) climb_m_s = -1;
    if (isSettling && at && goal) {
      // It stays over the deck's level until it is over the deck.
      const overDeckM = at[2] - goal.at[2] - 2;
      climb_m_s = Math.max(climb_m_s, -0.7 - 0.3 * overDeckM);
      if (toGoM > 7 || speed > 2.5)
        climb_m_s = Math.max(climb_m_s, Math.min(0.4 * (10 - Math.min(overDeckM, height_m)), 3));
    } else if (at && (sticks.forward > 0 || speed > 12)) {
      const trackDeg =
        speed > 12 && !this.isHoming ? Math.atan2(velocity[1], velocity[0]) / RAD_A_DEG : courseDeg;
      const reachM = Math.min(
        sticks.forward > 0 ? 1200 : 5 * speed,
        this.isHoming ? toGoM : Infinity,
      );
      const { safeM, mostSpeed } = lookAhead(at, heading_deg + trackDeg, reachM, this.topM);
      wantedSpeed = Math.min(wantedSpeed, mostSpeed);
      const climbTo = (toM: number) => clamp(0.5 * (toM - at[2]), -CLIMB_M_S, CLIMB_M_S);
      if (this.isHoming && goal && sticks.climb === 0) climb_m_s = climbTo(goal.at[2]);
      climb_m_s = Math.max(climb_m_s, climbTo(safeM));
    } else if (!at && speed > 12)
      climb_m_s = Math.max(
        climb_m_s,
        clamp(0.5 * (3 * CLEARANCE_M - height_m), -CLIMB_M_S, CLIMB_M_S),
      );

    const wanted: Level = [
      wantedSpeed * Math.cos(courseDeg * RAD_A_DEG),
      wantedSpeed * Math.sin(courseDeg * RAD_A_DEG) + sticks.right * SLIDE_M_S,
    ];
    const error: Level = [wanted[0] - velocity[0], wanted[1] - velocity[1]];
    const trimmed = (axis: 0 | 1) =>
      speed < 3 && Math.abs(error[axis]) < 1.5
        ? clamp(this.trimDeg[axis] + 0.05 * error[axis], -6, 6)
        : 0.98 * this.trimDeg[axis];
    this.trimDeg = [trimmed(0), trimmed(1)];
    const mostDeg = Math.min(4 + 3 * height_m, MOST_TILT_DEG);
    const tilt = (axis: 0 | 1) =>
      clamp(TILT_DEG_PER_M_S * error[axis] + this.trimDeg[axis], -mostDeg, mostDeg);

    const driftDeg = Math.atan2(velocity[1], Math.max(velocity[0], 5)) / RAD_A_DEG;
    const homing = this.isHoming && toGoM > SETTLING_M;
    const turn = homing ? clamp((offDeg - cruising * driftDeg) / 30, -1, 1) : sticks.turn;
    const bankDeg = clamp(turn + sticks.right, -1, 1) * CRUISE_BANK_DEG;
    return {
      pitch_deg: -tilt(0),
      roll_deg: (1 - cruising) * tilt(1) + cruising * bankDeg,
      climb_m_s,
      turn_deg_s: (1 - cruising) * turn * TURN_DEG_S,
    };
  }
}
