import { button } from "../../design/buttons";
import { el, setAttribute, setFlag, setText } from "../../design/dom";
import { sentence } from "../../design/format";
import type { Frame, Hold, PilotKind, World } from "../../engine/types";
import type { Perform } from "../commands";
import type { Level } from "./advice";

export const HOLDS: Record<Hold, { label: string; title: string }> = {
  up: { label: "Up", title: "Hold upright" },
  retrograde: { label: "Retro", title: "Hold retrograde: thrust against the motion" },
  prograde: { label: "Pro", title: "Hold prograde: thrust along the motion" },
  free: { label: "Free", title: "Stay where it is turned to" },
};

export const PILOTS = {
  predictive: "Predictive",
  pinpoint: "Pinpoint",
  orbit: "Orbit",
  pid: "PID",
  classic: "Classic",
};

function parachuteStatus(frame: Frame): [string, Level] {
  if (frame.parachute === "open") return ["Open", "good"];
  if (frame.parachute === "lost") return ["Torn away", "bad"];
  if (frame.density_kg_m3 === 0) return ["No air here", "plain"];
  return frame.parachute_safe ? ["Safe to open", "plain"] : ["Too fast to open", "warn"];
}

/** Attitude holds, the parachute and the autopilot. */
export class Systems {
  readonly root: HTMLElement;
  private readonly holds = new Map<Hold, HTMLButtonElement>();
  private readonly parachute: HTMLButtonElement;
  private readonly parachuteStatus = el("small");
  private readonly autopilot: HTMLButtonElement;
  private readonly phase = el("small");
  private readonly hindrance = el("p", { class: "hindrance", role: "status" });
  private readonly choice = el(
    "select",
    { "aria-label": "Which autopilot" },
    ...Object.entries(PILOTS).map(([value, label]) => el("option", { value }, label)),
  );

  constructor(perform: Perform, choose: (kind: PilotKind) => void) {
    for (const hold of Object.keys(HOLDS) as Hold[]) {
      const node = button(HOLDS[hold].label, hold, () => perform(`hold-${hold}`), "hold");
      node.title = HOLDS[hold].title;
      this.holds.set(hold, node);
    }
    this.parachute = button("Parachute", "parachute", () => perform("parachute"), "system");
    this.parachute.append(this.parachuteStatus, el("kbd", { "aria-hidden": "true" }, "P"));
    this.autopilot = button("Autopilot", "autopilot", () => perform("autopilot"), "system");
    this.autopilot.append(this.phase, el("kbd", { "aria-hidden": "true" }, "T"));
    this.choice.addEventListener("change", () => {
      choose(this.choice.value as PilotKind);
      this.choice.blur();
    });
    this.root = el(
      "div",
      "systems panel",
      this.hindrance,
      this.parachute,
      this.autopilot,
      el("label", "choice", el("span", "caption", "Pilot"), this.choice),
      el("div", { class: "holds", role: "group", "aria-label": "Hold" }, ...this.holds.values()),
    );
  }

  show(frame: Frame, world: World, pilot: PilotKind, flying: boolean): void {
    for (const [hold, node] of this.holds) {
      setAttribute(node, "aria-pressed", hold === frame.hold && !frame.autopilot);
      setFlag(node, "disabled", !flying);
    }
    const [status, level] = parachuteStatus(frame);
    setFlag(this.parachute, "hidden", frame.parachute === "none" || !world.atmosphere);
    setFlag(this.parachute, "disabled", !flying || frame.parachute !== "stowed");
    setText(this.parachuteStatus, status);
    setAttribute(this.parachuteStatus, "data-level", level);

    setFlag(this.autopilot, "disabled", !flying);
    setAttribute(this.autopilot, "aria-pressed", frame.autopilot !== null);
    setText(this.phase, frame.autopilot ? sentence(frame.phase) : "Off");
    setText(this.hindrance, sentence(frame.hindrance ?? ""));
    setFlag(this.choice, "disabled", !flying);
    const kind = frame.autopilot ?? pilot;
    if (this.choice.value !== kind && kind in PILOTS && document.activeElement !== this.choice) {
      this.choice.value = kind;
    }
  }
}
