import { el, setAttribute, setFlag, setText } from "../design/dom";
import { spaced, speed } from "../design/format";
import type { Aids, Frame, World } from "../engine/types";
import { type Cue, countdown, cueOf, SOON_S } from "./cue";

function headline(cue: Cue, frame: Frame): string {
  if ("reason" in cue) return cue.reason;
  if (cue.call === "wait") return `Burn in ${countdown(cue.inS)}`;
  return frame.throttle > cue.throttle - 0.01 ? "Keep burning" : "Burn now";
}

function urgency(cue: Cue): "plain" | "warn" | "bad" {
  if (cue.call === "wait") return cue.inS < SOON_S ? "warn" : "plain";
  return cue.call === "needs_more" ? "warn" : "bad";
}

/** The countdown to the last burn, where the eyes are. */
export class BurnBanner {
  private readonly call = el("b");
  private readonly how = el("span", "how");
  private readonly impact = el("small");
  readonly root = el(
    "div",
    { class: "burn-cue", role: "timer", "aria-label": "Last burn", hidden: "" },
    el("p", {}, this.call, this.how),
    this.impact,
  );

  show(aids: Aids | null, frame: Frame, world: World): void {
    const cue = frame.autopilot ? null : cueOf(aids, frame, world);
    setFlag(this.root, "hidden", !cue);
    if (!cue) return;
    setAttribute(this.root, "data-level", urgency(cue));
    setAttribute(this.root, "data-wordy", "reason" in cue);
    setText(this.call, headline(cue, frame));
    setText(this.how, "reason" in cue ? "" : `${Math.round(100 * cue.throttle)}% retro`);
    const impact = aids?.coast?.impact;
    const when = impact && countdown(impact.time_s - frame.time_s);
    setText(this.impact, impact ? `Impact in ${when} at ${spaced(speed(impact.speed_m_s))}` : "");
  }
}
