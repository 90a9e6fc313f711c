import type { GroundFile } from "../engine/types";
import type { ViewName } from "./views";

/** A flight that the workshop shows in a frame, which holds a second copy of the page. */
export interface Screening {
  recording: string;
  files: readonly GroundFile[];
  fromS: number;
  /** Other views open in the whole window, not in the frame. */
  leave(to: ViewName): void;
}

export type ScreeningFrame = HTMLIFrameElement & { screening?: Screening };

/** What this page is to show, if it is in the workshop's frame. Other sites' frames read as null. */
export function screeningHere(): Screening | null {
  return (frameElement as ScreeningFrame | null)?.screening ?? null;
}
