import { openDialog } from "../../design/dialog";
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

/** Whether the focused control has its own use for this key. */
function belongsToFocus({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (code === "Space") return target.matches("button, select");
  return /^(Arrow|Page)/.test(code) && target.matches("input, select");
}

export class Keyboard {
  private readonly down = new Set<string>();
  /** Keeps a tap that begins and ends between two frames. */
  private readonly tapped = new Set<string>();
  private shifted = false;

  /** `onHeld` hears of the first press of a key that flies. */
  constructor(
    private readonly keymap: () => Keymap,
    perform: Perform,
    onHeld: (code: string) => void,
  ) {
    addEventListener("keydown", (event) => {
      this.shifted = event.shiftKey;
      if (event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(event)) return;
      if (openDialog()) return;
      const { held, pressed } = keymap();
      if (held[event.code]) {
        event.preventDefault();
        this.down.add(event.code);
        this.tapped.add(event.code);
        if (!event.repeat) onHeld(event.code);
        return;
      }
      const withShift = event.shiftKey ? pressed[`Shift+${event.code}`] : undefined;
      const command = event.key === "?" ? "guide" : (withShift ?? pressed[event.code]);
      if (!command) return;
      event.preventDefault();
      if (!event.repeat || REPEATS.has(command)) perform(command);
    });
    addEventListener("keyup", (event) => {
      this.shifted = event.shiftKey;
      this.down.delete(event.code);
    });
    // A key that is let go in another window is never heard of again.
    addEventListener("blur", () => this.down.clear());
  }

  read(): Demand {
    const keys = [...this.down, ...this.tapped].map((code) => this.keymap().held[code]);
    const held = (key: HeldKey) => Number(keys.includes(key));
    this.tapped.clear();
    return {
      ...IDLE,
      right: held("right") - held("left"),
      forward: held("forward") - held("back"),
      [this.shifted ? "burnLever" : "lever"]: held("more") - held("less"),
      burn: held("burn"),
    };
  }
}
