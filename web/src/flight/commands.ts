import type { Hold } from "../engine/types";

/** What a key, a gamepad button or a button on screen can ask for. */
export type Command =
  | `hold-${Hold}`
  | "next-hold"
  | "full"
  | "cut"
  | "hover"
  | "parachute"
  | "autopilot"
  | "camera"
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
  | "title"
  | "replay"
  | "take-over"
  | "share"
  | "save"
  | "open";

export type Perform = (command: Command) => void;

/** How far the `go-back` command goes. */
export const GO_BACK_S = 15;
