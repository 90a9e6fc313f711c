import { type Command, DIGITS } from "../commands";
import type { Scheme } from "./schemes";

export type HeldKey = "left" | "right" | "forward" | "back" | "more" | "less" | "burn";

/** By position, so that the cluster under the left hand is the same on every layout. */
export interface Keymap {
  held: Record<string, HeldKey>;
  /** A code after `Shift+` goes before the plain one while Shift is down. */
  pressed: Record<string, Command>;
}

const SHARED: Keymap = {
  held: {
    ArrowLeft: "left",
    ArrowRight: "right",
    KeyE: "more",
    PageUp: "more",
    KeyQ: "less",
    PageDown: "less",
    Space: "burn",
  },
  pressed: {
    KeyZ: "full",
    KeyX: "cut",
    KeyF: "hover",
    BracketLeft: "burn-softer",
    BracketRight: "burn-harder",
    Digit1: "hold-up",
    Digit2: "hold-retrograde",
    Digit3: "hold-prograde",
    Digit4: "hold-free",
    KeyP: "parachute",
    KeyT: "autopilot",
    KeyG: "target",
    KeyV: "view",
    KeyC: "camera",
    Minus: "zoom-out",
    Equal: "zoom-in",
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
  },
};

const over = (base: Keymap, more: Partial<Keymap>): Keymap => ({
  held: { ...base.held, ...more.held },
  pressed: { ...base.pressed, ...more.pressed },
});

const IN_3D = over(SHARED, {
  held: {
    KeyA: "left",
    KeyD: "right",
    KeyW: "forward",
    KeyS: "back",
    ArrowUp: "forward",
    ArrowDown: "back",
  },
});

/** The mouse steers here, which frees the letters for the holds, and so the digits for a scheme. */
const SIDE = over(SHARED, {
  held: { ArrowUp: "more", ArrowDown: "less" },
  pressed: { KeyW: "hold-up", KeyS: "hold-retrograde", KeyD: "hold-prograde", KeyA: "hold-free" },
});

const BY_SCHEME: Record<Scheme, Keymap> = {
  wheel: SIDE,
  buttons: SIDE,
  keys: over(SIDE, { held: { KeyA: "more", KeyZ: "less" } }),
  digits: over(SIDE, {
    pressed: Object.fromEntries(
      DIGITS.flatMap((digit): [string, Command][] => [
        [`Digit${digit}`, `throttle-${digit}`],
        [`Numpad${digit}`, `throttle-${digit}`],
        [`Shift+Digit${digit}`, `burn-${digit}`],
      ]),
    ),
  }),
};

/** For the side view's scheme, or for the 3D view with null. A held key goes before a pressed one. */
export function keymapOf(scheme: Scheme | null): Keymap {
  return scheme ? BY_SCHEME[scheme] : IN_3D;
}
