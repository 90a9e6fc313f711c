import { clamp } from "../../canvas/viewport";
import { between, wrapped } from "../bearings";
import { type CraftState, type Place, type Status, TICKS_PER_S } from "../protocol";

/** A craft as it is drawn. */
export interface Pose {
  craft: number;
  at: Place;
  headingDeg: number;
  pitchDeg: number;
  rollDeg: number;
  status: Status;
  loaded: boolean;
}

interface Update {
  tick: number;
  heardS: number;
  poses: readonly (Pose | null)[];
}

const KEPT_UPDATES = 12;
/** The picture lags by this many updates, so that one may be half its period late unseen. */
const LAG_UPDATES = 1.5;
/** After a longer gap, the pace of what came before says nothing. */
const GAP_S = 0.8;

export function poseOf(state: CraftState, craft: number): Pose | null {
  if (!state.position_m) return null;
  return {
    craft,
    at: state.position_m,
    headingDeg: state.heading_deg,
    pitchDeg: state.pitch_deg,
    rollDeg: state.roll_deg,
    status: state.status,
    loaded: state.job?.loaded ?? false,
  };
}

export function blend(from: Pose | null, to: Pose | null, share: number): Pose | null {
  // A wreck is put back on a pad, and does not fly there.
  if (!from || !to || from.status === "crashed") return share < 1 ? from : to;
  const turned = (key: "headingDeg" | "pitchDeg" | "rollDeg") =>
    from[key] + share * wrapped(to[key] - from[key]);
  return {
    ...(share < 1 ? from : to),
    at: between(from.at, to.at, share),
    headingDeg: turned("headingDeg"),
    pitchDeg: turned("pitchDeg"),
    rollDeg: turned("rollDeg"),
  };
}

/** Turns updates that arrive unevenly, at any pace, into even motion. */
export class Playout {
  private updates: Update[] = [];
  private shownTick = 0;
  private shownS = 0;

  hear(tick: number, poses: readonly (Pose | null)[], nowS: number): void {
    const last = this.updates.at(-1);
    if (last && (tick <= last.tick || nowS - last.heardS > GAP_S)) this.updates = [];
    this.updates = [...this.updates.slice(1 - KEPT_UPDATES), { tick, heardS: nowS, poses }];
  }

  at(nowS: number): readonly (Pose | null)[] {
    const { updates } = this;
    const [first, last] = [updates[0], updates.at(-1)];
    if (!first || !last) return [];
    const [spanTicks, spanS] = [last.tick - first.tick, last.heardS - first.heardS];
    const pace = spanS > 0.3 ? spanTicks / spanS : TICKS_PER_S;
    const lagTicks = (LAG_UPDATES * spanTicks) / Math.max(updates.length - 1, 1);
    const dueTick = last.tick + (nowS - last.heardS) * pace - lagTicks;
    const elapsedS = nowS - this.shownS;
    const coasted = this.shownTick + elapsedS * pace;
    const eased = coasted + (dueTick - coasted) * (1 - Math.exp(-2 * elapsedS));
    [this.shownTick, this.shownS] = [clamp(eased, first.tick, last.tick), nowS];

    const next = updates.findIndex(({ tick }) => tick >= this.shownTick);
    const [from, to = last] = [updates[next - 1], updates[next]];
    if (!from) return to.poses;
    const share = (this.shownTick - from.tick) / (to.tick - from.tick);
    return to.poses.map((pose, craft) => blend(from.poses[craft] ?? null, pose, share));
  }
}
