import { clamp } from "../../canvas/viewport";
import { type Observation, type Steering, TICKS_PER_S } from "../protocol";
import { EasyPilot, type TopM } from "./easy";
import type { Goal } from "./goal";
import { CENTRED, type Sticks } from "./sticks";

export const MODES = { easy: "Easy", assist: "Assist", raw: "Raw" };
export type Mode = keyof typeof MODES;

const ASSIST = { tiltDeg: 20, climbSpeed: 6, sinkSpeed: 2.5, turnDegS: 45 };
const COLLECTIVE_A_SECOND = 0.2;
/** The pedal that balances the rotor's torque in a hover, for each unit of collective. */
const PEDAL_MIX = -0.92;
/** How far a stick may move in a tick, so that a tap of a key is a small input. */
const SLEW = 0.25;

/** Turns the sticks into one command for each observation. */
export class Helm {
  mode: Mode = "easy";
  private readonly easy: EasyPilot;
  private sticks = CENTRED;
  private collective: number | null = null;

  constructor(topM: TopM) {
    this.easy = new EasyPilot(topM);
  }

  steer(held: Sticks, seen: Observation, goal: Goal | null): Steering {
    const slewed = (axis: keyof Sticks) =>
      held[axis] === 0 ? 0 : clamp(held[axis], this.sticks[axis] - SLEW, this.sticks[axis] + SLEW);
    this.sticks = {
      climb: slewed("climb"),
      turn: slewed("turn"),
      forward: slewed("forward"),
      right: slewed("right"),
    };
    const { climb, turn, forward, right } = this.sticks;
    if (this.mode === "raw") {
      // The lever starts from where the last pilot left it.
      const lever =
        seen.status === "crashed" ? 0 : (this.collective ?? seen.helm.output.collective);
      const collective = clamp(lever + (climb * COLLECTIVE_A_SECOND) / TICKS_PER_S, 0, 1);
      this.collective = collective;
      const pedal = PEDAL_MIX * collective + 0.5 * turn;
      return { type: "controls", collective, pitch: -0.5 * forward, roll: 0.5 * right, pedal };
    }
    this.collective = null;
    if (this.mode === "easy")
      return { type: "assist", ...this.easy.steer(this.sticks, seen, goal) };
    return {
      type: "assist",
      pitch_deg: -forward * ASSIST.tiltDeg,
      roll_deg: right * ASSIST.tiltDeg,
      climb_m_s: climb * (climb < 0 && seen.height_m < 20 ? ASSIST.sinkSpeed : ASSIST.climbSpeed),
      turn_deg_s: turn * ASSIST.turnDegS,
    };
  }
}
