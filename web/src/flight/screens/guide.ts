import { dialog } from "../../design/dialog";
import { el } from "../../design/dom";
import { guideTable, type Rows } from "../../design/guide";
import { GO_BACK_S } from "../commands";
import type { Scheme } from "../controls/schemes";

const THROTTLE: Record<Scheme | "scene", Rows> = {
  scene: { "Throttle up, down": "{E}{Q}", "Full, cut": "{Z}{X}" },
  wheel: { "Throttle up, down": "Wheel, or {↑}{↓}", "Full, cut": "{Z}{X}" },
  digits: { "Throttle, in ninths": "{1} to {9}", Cut: "{0} or {X}" },
  keys: { "Throttle up, down": "Hold {A}{Z}", Cut: "{X}" },
  buttons: { "Thrust of 1.1 g": "Left button", "Thrust of 0.5 g; they add": "Right button" },
};

/** What hands the steering back to the mouse. A scheme may have taken the click or a key. */
const TO_MOUSE: Record<Scheme, string> = {
  wheel: "Click, or {A}",
  digits: "Click, or {A}",
  keys: "Click, or {4}",
  buttons: "{A}",
};

const LEANING: Rows = {
  "Lean, or use the arrows": "{W}{A}{S}{D}",
  "Hold upright": "{1}",
  "Hold retrograde, prograde": "{2}{3}",
  "Turn freely": "{4}",
};

const pointing = (scheme: Scheme): Rows => ({
  "Point at the cursor": TO_MOUSE[scheme],
  "Hold upright": "{W}",
  "Hold retrograde, prograde": "{S}{D}",
  "Lean or turn": "{←}{→}",
});

/** For the side view's scheme, or for the 3D view with null. */
function keysOf(scheme: Scheme | null): Record<string, Rows> {
  const zoom = scheme === "wheel" ? "{Ctrl} wheel, {−}{=}" : "Wheel, {−}{=}";
  return {
    Engine: {
      ...THROTTLE[scheme ?? "scene"],
      "Hover throttle": "{F}",
      "Burn while held": "{Space}",
      "Softer, harder burn": "{[}{]}",
      Parachute: "{P}",
    },
    Steering: {
      ...(scheme ? pointing(scheme) : LEANING),
      "Autopilot on, off": "{T}",
      "Set the target": "{G}",
    },
    Time: {
      "Pause, single step": "{K}{N}",
      "Slower, faster": "{,}{.}",
      "Real time": "{/}",
      [`Go back ${GO_BACK_S} seconds`]: "{B}",
      Restart: "{R}",
      Menu: "{Esc}",
    },
    View: {
      "3D or side view": "{V}",
      "Next camera": "{C}",
      ...(scheme ? { Zoom: zoom } : { "Look round, zoom": "Drag, wheel" }),
      Mute: "{M}",
      "This guide": "{H}",
    },
  };
}

const SIDE_TOUCH: Rows = {
  "Point the lander": "Touch the view",
  Burn: "Hold, lower left",
  Throttle: "Slider, lower right",
  "Brake, or leave orbit": "Retro, and burn",
  Zoom: "Pinch",
};

const TOUCH: Rows = {
  Lean: "Stick, lower left",
  Throttle: "Slider, lower right",
  "Cancel your drift": "Retro",
  "Look round": "Drag the view",
  Zoom: "Pinch",
};

const GAMEPAD: Rows = {
  "Burn, cut": "{RT}{LT}",
  "Throttle up, down": "{↑}{↓}",
  "Softer, harder burn": "{←}{→}",
  "Hover, parachute": "{A}{B}",
  "Next hold, autopilot": "{X}{Y}",
};

const GAMEPAD_TIME: Rows = {
  "Slower, faster": "{LB}{RB}",
  Pause: "{Start}",
  Restart: "{Back}",
  "Other view, next camera": "{L3}{R3}",
};

/** The controls, as they are in the present view. */
export class Guide {
  private readonly body = el("div", { class: "body", tabindex: "0" });
  readonly root = dialog("Controls", "guide", this.body);

  /** `scheme` is null in the 3D view. */
  open(scheme: Scheme | null): void {
    const sticks = { [scheme ? "Point, zoom" : "Lean, look"]: "Left, right stick" };
    this.body.replaceChildren(
      el(
        "p",
        "lead",
        "Touch down upright, on level ground, with descent rate and ground speed both green. Falling is free, so the later you brake, the less fuel you burn: hold retrograde, and burn as the countdown ends.",
        scheme ? " The menu has other ways to work the throttle." : "",
      ),
      guideTable("Touch", scheme ? SIDE_TOUCH : TOUCH, "with-touch"),
      ...Object.entries(keysOf(scheme)).map(([heading, rows]) =>
        guideTable(heading, rows, "with-keys"),
      ),
      guideTable("Gamepad", { ...sticks, ...GAMEPAD }),
      guideTable("Gamepad: time and view", GAMEPAD_TIME),
    );
    this.root.showModal();
  }
}
