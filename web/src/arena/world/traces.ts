import type { Point } from "../../canvas/point";
import { type PastFrame, type Snapshot, TRACE_STATES, type Trace } from "../protocol";
import type { Pose } from "./playout";

export function pastFrameOf({ tick, teams, craft }: Snapshot): PastFrame {
  return {
    tick,
    scores: teams.map(({ score }) => score),
    craft: craft.map(({ position_m, heading_deg, status, job }) => {
      const state = TRACE_STATES.indexOf(status === "flying" && job?.loaded ? "loaded" : status);
      return position_m ? [...position_m, heading_deg, state] : null;
    }),
  };
}

export function poseOfTrace(trace: Trace | null | undefined, craft: number): Pose | null {
  if (!trace) return null;
  const [x, y, z, headingDeg, index] = trace;
  const state = TRACE_STATES[index] ?? "flying";
  const status = state === "loaded" ? "flying" : state;
  return {
    craft,
    at: [x, y, z],
    headingDeg,
    pitchDeg: 0,
    rollDeg: 0,
    status,
    loaded: state === "loaded",
  };
}

const GAP: Point = [NaN, NaN];

/** Where a craft has been, with gaps for the blind zone and after each crash. */
export function trailOf(frames: readonly PastFrame[], craft: number): Point[] {
  const trail: Point[] = [];
  for (const frame of frames) {
    const trace = frame.craft[craft];
    if (trace) trail.push([trace[0], trace[1]]);
    if (!trace || TRACE_STATES[trace[4]] === "crashed") trail.push(GAP);
  }
  return trail;
}
