import type { Frame, Input } from "../../engine/types";

/** What one device is doing now. Axes run from -1 to 1, relative to the screen. */
export interface Demand {
  right: number;
  forward: number;
  /** Moves the throttle lever, which stays where it is left. */
  lever: number;
  /** Opens the throttle from the lever towards full, for as long as it is held. */
  burn: number;
}

export const IDLE: Demand = { right: 0, forward: 0, lever: 0, burn: 0 };

const LEVER_PERCENT_A_SECOND = 45;
// Every input goes on the tape, and the tape into links, so inputs are coarse and spaced.
const STEER_GRAIN = 10;
const SPACING_S = 0.1;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** East and north, for a stick pushed on a screen that faces `headingRad`. */
export function steerFor(right: number, forward: number, headingRad: number): [number, number] {
  const size = 100 / Math.max(1, Math.hypot(right, forward));
  const [sin, cos] = [Math.sin(headingRad), Math.cos(headingRad)];
  const coarse = (value: number) => Math.round((value * size) / STEER_GRAIN) * STEER_GRAIN + 0;
  return [coarse(right * cos + forward * sin), coarse(forward * cos - right * sin)];
}

/** Mixes the devices into the engine's inputs, and sends only changes. */
export class Cockpit {
  /** From 0 to 100. */
  lever = 0;
  /** The throttle last sent, from 0 to 100. */
  throttle = 0;
  engaged = false;
  /** Whether an autopilot, or someone else, has flown any of this flight. */
  assisted = false;
  private steer: readonly [number, number] = [0, 0];
  /** Whether the engine's throttle and stick may differ from these, and must be sent. */
  private unknown = false;
  private sinceSentS = SPACING_S;
  private moved = false;

  constructor(private readonly send: (input: Input) => void) {}

  /** Takes the controls as they stand in `frame`. */
  reset(frame: Frame, takenOver = false): void {
    this.engaged = frame.autopilot !== null;
    this.assisted = this.engaged || (frame.step > 0 && this.assisted);
    this.lever = this.throttle = Math.round(frame.throttle * 100);
    this.steer = [0, 0];
    this.unknown = takenOver;
    this.moved = false;
  }

  setLever(percent: number): void {
    this.lever = clamp(percent, 0, 100);
    this.moved = true;
  }

  engage(autopilot: Frame["autopilot"]): void {
    this.engaged = autopilot !== null;
    this.assisted ||= this.engaged;
    this.send({ autopilot });
    // The lever has followed the autopilot, so the engine does not jump at the handover.
    if (!this.engaged) this.sendThrottle(Math.round(this.lever));
  }

  update(demands: readonly Demand[], frame: Frame, headingRad: number, elapsedS: number): void {
    const sum = (axis: keyof Demand) =>
      clamp(
        demands.reduce((total, demand) => total + demand[axis], 0),
        -1,
        1,
      );
    const steer = steerFor(sum("right"), sum("forward"), headingRad);
    const centred = steer[0] === 0 && steer[1] === 0;
    const touched = this.moved || !centred || sum("lever") !== 0 || sum("burn") > 0;
    this.moved = false;
    if (this.engaged && !touched) {
      this.lever = this.throttle = Math.round(frame.throttle * 100);
      return;
    }
    if (this.engaged) this.engage(null);

    this.lever = clamp(this.lever + sum("lever") * LEVER_PERCENT_A_SECOND * elapsedS, 0, 100);
    const throttle = Math.round(this.lever + (100 - this.lever) * sum("burn"));
    this.sinceSentS += elapsedS;
    const due = this.sinceSentS >= SPACING_S;
    // Large moves, such as a key going down or up, never wait.
    const shift = Math.abs(throttle - this.throttle);
    if (this.unknown || shift >= (due ? 1 : 20)) this.sendThrottle(throttle);
    const swing = Math.hypot(steer[0] - this.steer[0], steer[1] - this.steer[1]);
    if (this.unknown || swing >= (due || centred ? 1 : 50)) {
      this.steer = steer;
      this.unknown = false;
      this.sinceSentS = 0;
      this.send({ steer });
    }
  }

  private sendThrottle(throttle: number): void {
    this.throttle = throttle;
    this.sinceSentS = 0;
    this.send({ throttle });
  }
}
