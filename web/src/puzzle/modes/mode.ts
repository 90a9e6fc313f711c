import type { Pointing } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import type { Ground } from "../types";

export const MODE_LABELS = {
  replay: "Replay",
  play: "Play",
  level: "Level",
  field: "Field",
  search: "Search",
  family: "Family",
} as const;

export type ModeName = keyof typeof MODE_LABELS;

/** One use of the stage, with a dock below it and a panel beside it. */
export interface Mode extends Pointing {
  readonly dock: HTMLElement;
  readonly panel: HTMLElement;
  /** Drawn in place of the level's. */
  readonly ground?: Ground;
  /** The mode has come into view, or the session has changed while it was. */
  refresh(): void;
  leave?(): void;
  tick?(seconds: number): void;
  /** Whether the key was one of the mode's. */
  press?(event: KeyboardEvent): boolean;
  /** Behind the ground. */
  paintAir?(pen: Pen): void;
  paint(pen: Pen): void;
}
