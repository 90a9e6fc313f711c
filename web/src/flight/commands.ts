import type { Hold } from "../engine/types";

export const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] as const;
export type DigitCommand = `${"throttle" | "burn"}-${(typeof DIGITS)[number]}`;

/** What a key, a gamepad button or a button on screen can ask for. */
export type Command =
  | `hold-${Hold}`
  | "next-hold"
  | "full"
  | "cut"
  | "hover"
  | DigitCommand
  | "burn-softer"
  | "burn-harder"
  | "parachute"
  | "autopilot"
  | "target"
  | "view"
  | "camera"
  | "zoom-in"
  | "zoom-out"
  | "pause"
  | "step"
  | "slower"
  | "faster"
  | "real-time"
  | "restart"
  | "go-back"
  | "mute"
  | "guide"
  | "menu"
  | "scenarios"
  | "fly"
  | "moonlet"
  | "edit-world"
  | "make-world"
  | "title"
  | "replay"
  | "take-over"
  | "share"
  | "save"
  | "open";

export type Perform = (command: Command) => void;

/** How far the `go-back` command goes. */
export const GO_BACK_S = 15;
