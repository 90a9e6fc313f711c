import { el } from "../design/dom";
import type { Aids, Frame, World } from "../engine/types";
import type { Scheme } from "../flight/controls/schemes";
import type { Advice } from "../flight/hud/advice";
import { writeAdvice } from "../flight/hud/coach";
import { adviseFromSide } from "./advice";

/** Long enough to read. Only a warning cuts in sooner. */
const DWELL_S = 0.8;

/** The line of advice in the side view, whose keys are not those of the 3D view. */
export class SideCoach {
  readonly root = el("p", { class: "coach side-coach", role: "status", hidden: "" });
  private shown: Advice | null = null;
  private shownS = 0;

  /** With `scheme` null it says nothing. */
  show(frame: Frame, world: World, aids: Aids | null, scheme: Scheme | null, elapsedS: number) {
    const advice = scheme && aids ? adviseFromSide(frame, world, aids, scheme) : null;
    this.shownS += elapsedS;
    if (advice?.keys === this.shown?.keys) return;
    const isUrgent = !scheme || !this.shown || [advice?.level, this.shown.level].includes("bad");
    if (!isUrgent && this.shownS < DWELL_S) return;
    this.shown = advice;
    this.shownS = 0;
    writeAdvice(this.root, advice);
  }
}
