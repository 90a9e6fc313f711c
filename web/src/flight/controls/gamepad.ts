import { GamepadReader } from "../../input/gamepad";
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
const LOOK_RAD_S = 2;

export class Gamepads {
  private readonly reader: GamepadReader;

  constructor(
    perform: Perform,
    private readonly look: (yawRad: number, pitchRad: number) => void,
  ) {
    this.reader = new GamepadReader((button) => {
      const command = PRESSED[button];
      if (command) perform(command);
    });
  }

  read(elapsedS: number): Demand {
    const pad = this.reader.read();
    if (!pad) return IDLE;
    const [yaw, pitch] = [pad.axis(2), pad.axis(3)];
    if (yaw || pitch) this.look(yaw * LOOK_RAD_S * elapsedS, pitch * LOOK_RAD_S * elapsedS);
    return {
      ...IDLE,
      right: pad.axis(0),
      forward: -pad.axis(1),
      lever: pad.button(PAD_UP) - pad.button(PAD_DOWN),
      burn: pad.button(BURN_TRIGGER),
    };
  }
}
