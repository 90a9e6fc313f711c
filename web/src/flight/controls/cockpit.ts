import type { Frame, Input } from "../../engine/types";

/** What one device is doing now. Axes run from -1 to 1, relative to the screen. */
export interface Demand {
  right: number;
  forward: number;
  /** Moves the throttle lever, which stays where it is left. */
  lever: number;
  /** Opens the throttle from the lever to the burn setting, for as long as it is held. */
  burn: number;
  /** Moves the burn setting. */
  burnLever: number;
  /** Adds this many local weights of thrust to the lever's, for as long as it is held. */
  gravities: number;
}

export const IDLE: Demand = { right: 0, forward: 0, lever: 0, burn: 0, burnLever: 0, gravities: 0 };

const LEVER_PERCENT_A_SECOND = 45;
const LEAST_BURN_PERCENT = 5;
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
  /** What a held burn gives, and so what the cue is for in a coast. From 5 to 100. */
  burn = 100;
  engaged = false;
  /** Whether an autopilot, or someone else, has flown any of this flight. */
  assisted = false;
  private steer: readonly [number, number] = [0, 0];
  /** Whether the engine's throttle and stick may differ from these, and must be sent. */
  private unknown = false;
  private sinceSentS = SPACING_S;
  private moved = false;
  private isBurning = false;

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

  setBurn(percent: number): void {
    this.burn = clamp(percent, LEAST_BURN_PERCENT, 100);
  }

  /** Moves whichever of lever and burn setting the engine is following. */
  nudge(percent: number): void {
    if (this.isBurning) this.setBurn(this.burn + percent);
    else this.setLever(this.lever + percent);
  }

  /** From 0 to 1: the throttle that is braking already, or else the one that a burn would use. */
  cueThrottle(frame: Frame): number {
    const isBraking = !this.engaged && this.throttle > 110 * frame.hover_throttle;
    return (isBraking ? this.throttle : Math.round(this.burn)) / 100;
  }

  engage(autopilot: Frame["autopilot"]): void {
    this.engaged = autopilot !== null;
    this.assisted ||= this.engaged;
    this.send({ autopilot });
    // The lever has followed the autopilot, so the engine does not jump at the handover.
    if (!this.engaged) this.sendThrottle(Math.round(this.lever));
  }

  update(demands: readonly Demand[], frame: Frame, headingRad: number, elapsedS: number): void {
    const total = (axis: keyof Demand) => demands.reduce((all, demand) => all + demand[axis], 0);
    const sum = (axis: keyof Demand) => clamp(total(axis), -1, 1);
    const stride = LEVER_PERCENT_A_SECOND * elapsedS;
    this.setBurn(this.burn + sum("burnLever") * stride);
    this.isBurning = sum("burn") > 0;
    const steer = steerFor(sum("right"), sum("forward"), headingRad);
    const centred = steer[0] === 0 && steer[1] === 0;
    const touched =
      this.moved || !centred || sum("lever") !== 0 || this.isBurning || total("gravities") > 0;
    this.moved = false;
    if (this.engaged && !touched) {
      this.lever = this.throttle = Math.round(frame.throttle * 100);
      return;
    }
    if (this.engaged) this.engage(null);

    if (sum("lever") !== 0) this.nudge(sum("lever") * stride);
    const burning = Math.max(this.burn - this.lever, 0) * sum("burn");
    const carrying = 100 * frame.hover_throttle * total("gravities");
    const throttle = Math.round(Math.min(this.lever + Math.max(burning, carrying), 100));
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
