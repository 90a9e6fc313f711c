import type { Command, Perform } from "../commands";
import { type Demand, IDLE } from "./cockpit";

/** By index in the standard layout. */
const PRESSED: Record<number, Command> = {
  0: "hover",
  1: "parachute",
  2: "next-hold",
  3: "autopilot",
  4: "slower",
  5: "faster",
  6: "cut",
  8: "restart",
  9: "pause",
  10: "view",
  11: "camera",
  14: "burn-softer",
  15: "burn-harder",
};
const BURN_TRIGGER = 7;
const PAD_UP = 12;
const PAD_DOWN = 13;
const DEAD_ZONE = 0.15;
const LOOK_RAD_S = 2;

function live(value = 0): number {
  return (Math.sign(value) * Math.max(Math.abs(value) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}

export class Gamepads {
  private pressed: boolean[] = [];

  constructor(
    private readonly perform: Perform,
    private readonly look: (yawRad: number, pitchRad: number) => void,
  ) {}

  read(elapsedS: number): Demand {
    const pad = this.find();
    if (!pad) return IDLE;
    const before = this.pressed;
    this.pressed = pad.buttons.map((button) => button.pressed);
    this.pressed.forEach((down, index) => {
      const command = PRESSED[index];
      if (down && !before[index] && command) this.perform(command);
    });
    const [yaw, pitch] = [live(pad.axes[2]), live(pad.axes[3])];
    if (yaw || pitch) this.look(yaw * LOOK_RAD_S * elapsedS, pitch * LOOK_RAD_S * elapsedS);
    const value = (index: number) => live(pad.buttons[index]?.value);
    return {
      ...IDLE,
      right: live(pad.axes[0]),
      forward: -live(pad.axes[1]),
      lever: value(PAD_UP) - value(PAD_DOWN),
      burn: value(BURN_TRIGGER),
    };
  }

  /** Other layouts include pedals and throttles that rest at full deflection. */
  private find(): Gamepad | null | undefined {
    try {
      return navigator.getGamepads().find((pad) => pad?.mapping === "standard");
    } catch {
      // Plain http and embedded pages may be denied gamepads.
      return null;
    }
  }
}
