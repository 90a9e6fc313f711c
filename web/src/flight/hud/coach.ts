import type { Cue } from "../../aids/cue";
import { el, setAttribute, setFlag } from "../../design/dom";
import { withKeys } from "../../design/guide";
import { recall, remember } from "../../design/memory";
import type { Frame, World } from "../../engine/types";
import { type Advice, advise } from "./advice";

/** Long enough to read. Only a warning cuts in sooner. */
const DWELL_S = 1.2;

/** Puts advice on a coach's line, or hides the line where there is none. */
export function writeAdvice(line: HTMLElement, advice: Advice | null): void {
  setFlag(line, "hidden", !advice);
  if (!advice) return;
  setAttribute(line, "data-level", advice.level);
  line.replaceChildren(
    el("span", "with-keys", ...withKeys(advice.keys)),
    el("span", "with-touch", advice.touch),
  );
}

/** One line that tells a newcomer what to do next. */
export class Coach {
  readonly root = el("p", { class: "coach", role: "status", hidden: "" });
  private on = recall("coach") !== "false";
  private shown: Advice | null = null;
  private shownS = 0;
  private hasBurned = false;

  get enabled(): boolean {
    return this.on;
  }

  set enabled(on: boolean) {
    this.on = on;
    remember("coach", String(on));
  }

  show(frame: Frame, world: World, cue: Cue | null, live: boolean, elapsedS: number): void {
    this.hasBurned ||= live && !frame.autopilot && frame.throttle > 0;
    this.shownS += elapsedS;
    const advice = this.on && live ? advise(frame, world, this.hasBurned, cue) : null;
    if (advice === this.shown) return;
    // A stale order to brake would send the lander back up.
    const urgent = [advice, this.shown].some((each) => !each || each.level === "bad");
    if (!urgent && this.shownS < DWELL_S) return;
    this.shown = advice;
    this.shownS = 0;
    writeAdvice(this.root, advice);
  }
}
