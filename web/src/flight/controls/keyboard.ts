import { HeldKeys } from "../../input/keys";
import type { Command, Perform } from "../commands";
import { type Demand, IDLE } from "./cockpit";
import type { HeldKey, Keymap } from "./keymap";

const REPEATS: ReadonlySet<Command> = new Set([
  "step",
  "burn-softer",
  "burn-harder",
  "zoom-in",
  "zoom-out",
]);

export class Keyboard {
  private readonly keys: HeldKeys;

  /** `onHeld` hears of the first press of a key that flies. */
  constructor(
    private readonly keymap: () => Keymap,
    perform: Perform,
    onHeld: (code: string) => void,
  ) {
    this.keys = new HeldKeys((event) => {
      const { held, pressed } = keymap();
      if (held[event.code]) {
        if (!event.repeat) onHeld(event.code);
        return "held";
      }
      const withShift = event.shiftKey ? pressed[`Shift+${event.code}`] : undefined;
      const command = event.key === "?" ? "guide" : (withShift ?? pressed[event.code]);
      if (!command) return null;
      if (!event.repeat || REPEATS.has(command)) perform(command);
      return "used";
    });
  }

  read(): Demand {
    const keys = this.keys.read().map((code) => this.keymap().held[code]);
    const held = (key: HeldKey) => Number(keys.includes(key));
    return {
      ...IDLE,
      right: held("right") - held("left"),
      forward: held("forward") - held("back"),
      [this.keys.shifted ? "burnLever" : "lever"]: held("more") - held("less"),
      burn: held("burn"),
    };
  }
}
