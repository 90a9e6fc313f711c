import { openDialog } from "../../design/dialog";
import type { Command, Perform } from "../commands";
import type { Demand } from "./cockpit";

/** By position, so that the cluster under the left hand is the same on every layout. */
const HELD = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  more: ["KeyE", "PageUp"],
  less: ["KeyQ", "PageDown"],
  burn: ["Space"],
};
const HELD_CODES = new Set(Object.values(HELD).flat());

const PRESSED: Record<string, Command> = {
  KeyZ: "full",
  KeyX: "cut",
  KeyF: "hover",
  Digit1: "hold-up",
  Digit2: "hold-retrograde",
  Digit3: "hold-prograde",
  Digit4: "hold-free",
  KeyP: "parachute",
  KeyT: "autopilot",
  KeyC: "camera",
  KeyK: "pause",
  KeyN: "step",
  Comma: "slower",
  Period: "faster",
  Slash: "real-time",
  KeyR: "restart",
  KeyB: "go-back",
  KeyM: "mute",
  KeyH: "guide",
  Escape: "menu",
};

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

  /** `onHeld` hears of the first press of a key that flies. */
  constructor(perform: Perform, onHeld: (code: string) => void) {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(event)) return;
      if (openDialog()) return;
      const command = event.key === "?" ? "guide" : PRESSED[event.code];
      if (!command && !HELD_CODES.has(event.code)) return;
      event.preventDefault();
      if (command) {
        if (!event.repeat || command === "step") perform(command);
        return;
      }
      this.down.add(event.code);
      this.tapped.add(event.code);
      if (!event.repeat) onHeld(event.code);
    });
    addEventListener("keyup", (event) => this.down.delete(event.code));
    // A key that is let go in another window is never heard of again.
    addEventListener("blur", () => this.down.clear());
  }

  read(): Demand {
    const held = (codes: string[]) =>
      Number(codes.some((code) => this.down.has(code) || this.tapped.has(code)));
    const demand = {
      right: held(HELD.right) - held(HELD.left),
      forward: held(HELD.forward) - held(HELD.back),
      lever: held(HELD.more) - held(HELD.less),
      burn: held(HELD.burn),
    };
    this.tapped.clear();
    return demand;
  }
}
