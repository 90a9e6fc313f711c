import { el, setAttribute, setFlag, setText } from "../design/dom";
import { spaced, speed } from "../design/format";
import type { Aids, Frame, World } from "../engine/types";
import { type Cue, countdown, cueOf } from "./cue";

/** The countdown turns amber this long before the burn. */
const SOON_S = 5;

function headline(cue: Cue): string {
  if (cue.call === "too_late") return cue.reason;
  return cue.call === "burn" ? "Burn now" : `Burn in ${countdown(cue.inS)}`;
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
    const level = cue.call !== "wait" ? "bad" : cue.inS < SOON_S ? "warn" : "plain";
    setAttribute(this.root, "data-level", level);
    setAttribute(this.root, "data-call", cue.call);
    setText(this.call, headline(cue));
    setText(this.how, cue.call === "too_late" ? "" : `at ${Math.round(100 * cue.throttle)}%`);
    const impact = aids?.coast?.impact;
    const when = impact && countdown(impact.time_s - frame.time_s);
    setText(this.impact, impact ? `Impact in ${when} at ${spaced(speed(impact.speed_m_s))}` : "");
  }
}
