import { bearingDeg, levelDistance, wrapped } from "../bearings";
import { type Observation, PAD_SIDE_M, type Phase } from "../protocol";
import { gameTime, MISSIONS, money, range } from "../wording";
import { HOMING_DEG, SETTLING_M } from "./easy";
import type { Goal } from "./goal";
import type { Mode } from "./helm";
import type { Push } from "./sticks";

/** What to do at this moment, and the control that does it. */
export interface Cue {
  text: string;
  control?: Push | "take";
}

/** What is to be achieved, and what it is worth. */
export interface Task {
  kind: string;
  title: string;
}

/** For when the game stands still, and no observations come. */
export const STANDSTILLS: Record<Exclude<Phase, "running">, [Task, Cue]> = {
  paused: [{ kind: "Connected", title: "Paused" }, { text: "Waiting for the organiser" }],
  finished: [{ kind: "Connected", title: "The contest is over" }, { text: "" }],
};

export function taskOf({ mission, job, tick }: Observation, goal: Goal | null): Task {
  if (goal?.purpose === "fuel") return { kind: "Fuel is low", title: `Refuel on pad ${goal.pad}` };
  if (job) {
    const kind = `Job · pays ${money(job.pay)} · ${gameTime(job.deadline_tick - tick)} left`;
    return {
      kind,
      title: job.loaded ? `Deliver to pad ${job.to}` : `Fetch cargo from pad ${job.from}`,
    };
  }
  if (!mission) return { kind: "No job", title: "Take a job" };
  const names = Object.keys(MISSIONS);
  const titles = {
    lift_off: "Climb to 10 m",
    hover: "Hover for 3 seconds",
    turn: `Turn to ${Math.round(mission.heading_deg ?? 0)}°`,
    fly_to: "Fly through the ring",
    land: `Land on pad ${mission.pad}`,
    deliver: "Make a delivery",
  };
  const kind = `Mission ${names.indexOf(mission.name) + 1} of ${names.length} · pays ${money(mission.pay)}`;
  return { kind, title: titles[mission.name] };
}

const turning = (offDeg: number): Cue =>
  offDeg > 0
    ? { text: "Turn right", control: "turnRight" }
    : { text: "Turn left", control: "turnLeft" };

function towards(goal: Goal, seen: Observation, mode: Mode): Cue {
  const { position_m: at, velocity_m_s = [0, 0, 0], status } = seen;
  if (goal.pad !== null && seen.pad === goal.pad) {
    const waits = {
      load: "Loading…",
      unload: "Unloading…",
      fuel: "Refuelling…",
      mission: "Landed",
    };
    return { text: waits[goal.purpose] };
  }
  if (!at) return { text: "No position fix here. Steer by the compass and the lights." };
  const [toGoM, speed] = [levelDistance(at, goal.at), Math.hypot(velocity_m_s[0], velocity_m_s[1])];
  const isOver = toGoM < (mode === "easy" && goal.pad !== null ? SETTLING_M - 10 : PAD_SIDE_M / 3);
  if (status === "landed" || (!isOver && seen.height_m < 8))
    return { text: "Lift off", control: "climb" };
  if (mode !== "easy") {
    if (speed > 2 + 0.12 * toGoM) return { text: "Slow down" };
    if (!isOver && seen.height_m < 30) return { text: "Climb", control: "climb" };
  }
  if (isOver) {
    if (at[2] < goal.at[2]) return { text: "Climb", control: "climb" };
    return { text: goal.pad === null ? "Descend" : "Descend and land", control: "descend" };
  }
  const offDeg = wrapped(bearingDeg(at, goal.at) - seen.heading_deg);
  if (Math.abs(offDeg) > HOMING_DEG - 5) return turning(offDeg);
  return { text: `Fly on, ${range(toGoM)} to go`, control: "forward" };
}

export function cueFor(seen: Observation, goal: Goal | null, mode: Mode): Cue {
  const { mission, status, height_m } = seen;
  if (status === "crashed") return { text: "Crashed. You will be back on a pad in a moment." };
  if (goal) return towards(goal, seen, mode);
  if (!seen.position_m) return { text: "No jobs are offered here. Fly out of the blind zone." };
  if (!mission || mission.name === "deliver")
    return { text: "Take the shortest job", control: "take" };
  if (mission.name === "lift_off" || height_m < 6) return { text: "Climb", control: "climb" };
  const offDeg = wrapped((mission.heading_deg ?? seen.heading_deg) - seen.heading_deg);
  // The turn runs on for a moment after the key is let go.
  if (Math.abs(offDeg - 0.25 * seen.turn_deg_s) > 8) return turning(offDeg);
  return { text: mode === "easy" ? "Let go, and hold still" : "Hold still" };
}
