import { dialog } from "../../design/dialog";
import { el } from "../../design/dom";
import { GO_BACK_S } from "../commands";
import { withKeys } from "../hud/coach";

type Rows = Record<string, string>;

const KEYS: Record<string, Rows> = {
  Engine: {
    "Burn while held": "{Space}",
    "Throttle up, down": "{E}{Q}",
    "Full, cut": "{Z}{X}",
    "Hover throttle": "{F}",
    Parachute: "{P}",
  },
  Steering: {
    "Lean, or use the arrows": "{W}{A}{S}{D}",
    "Hold upright": "{1}",
    "Hold retrograde, prograde": "{2}{3}",
    "Turn freely": "{4}",
    "Autopilot on, off": "{T}",
  },
  Time: {
    "Pause, single step": "{K}{N}",
    "Slower, faster": "{,}{.}",
    "Real time": "{/}",
    [`Go back ${GO_BACK_S} seconds`]: "{B}",
    Restart: "{R}",
  },
  View: {
    "Next camera": "{C}",
    "Look round, zoom": "Drag, wheel",
    Mute: "{M}",
    "This guide": "{H}",
    Menu: "{Esc}",
  },
};

const TOUCH: Rows = {
  Lean: "Stick, lower left",
  Throttle: "Slider, lower right",
  "Cancel your drift": "Retro",
  "Look round": "Drag the view",
  Zoom: "Pinch",
};

const GAMEPAD: Rows = {
  "Lean, look": "Left, right stick",
  "Burn, cut": "{RT}{LT}",
  "Throttle up, down": "{↑}{↓}",
  "Hover, parachute": "{A}{B}",
  "Next hold, autopilot": "{X}{Y}",
};

const GAMEPAD_TIME: Rows = {
  "Slower, faster": "{LB}{RB}",
  Pause: "{Start}",
  Restart: "{Back}",
  "Next camera": "{R3}",
};

function table(heading: string, rows: Rows, style = ""): HTMLElement {
  const lines = Object.entries(rows).map(([does, keys]) =>
    el("div", {}, el("dt", {}, does), el("dd", {}, ...withKeys(keys))),
  );
  return el("section", style, el("h3", {}, heading), el("dl", {}, ...lines));
}

export function guide(): HTMLDialogElement {
  return dialog(
    "Controls",
    "guide",
    el(
      "div",
      { class: "body", tabindex: "0" },
      el(
        "p",
        "lead",
        "Touch down upright, on level ground, with descent rate and ground speed both green. Falling is free, so the later you brake, the less fuel you burn.",
      ),
      table("Touch", TOUCH, "with-touch"),
      ...Object.entries(KEYS).map(([heading, rows]) => table(heading, rows, "with-keys")),
      table("Gamepad", GAMEPAD),
      table("Gamepad: time and view", GAMEPAD_TIME),
    ),
  );
}
