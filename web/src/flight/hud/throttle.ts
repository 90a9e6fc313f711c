import { el, setAttribute, setFlag, setText, setVariable } from "../../design/dom";
import type { Frame } from "../../engine/types";
import { attachDrag } from "../../input/drag";

/** A drag that comes this near the hover mark sticks to it. */
const DETENT_PERCENT = 2.5;
/** The share of the slider, at each end, that lies beyond the track. It matches the CSS. */
const MARGIN = 0.06;
const KEY_STEPS: Record<string, number> = { ArrowUp: 5, ArrowDown: -5, Home: -100, End: 100 };

/** The throttle lever, over a bar of the thrust that is really delivered. */
export class Throttle {
  private readonly value = el("b");
  private readonly thrust = el("i", "thrust");
  private readonly hover = el("i", "hover", el("span", {}, "Hover"));
  private readonly lever = el("i", "lever");
  private readonly slider = el(
    "div",
    {
      class: "slider",
      role: "slider",
      tabindex: "0",
      "aria-label": "Throttle",
      "aria-orientation": "vertical",
      "aria-valuemin": "0",
      "aria-valuemax": "100",
    },
    el("div", "track", this.thrust, this.hover, this.lever),
  );
  readonly root = el(
    "div",
    "throttle panel",
    el("span", "caption", "Throttle"),
    el("div", {}, el("div", "value", this.value, el("span", "unit", "%"))),
    this.slider,
  );
  private percent = 0;
  private hoverPercent = 0;

  constructor(move: (percent: number) => void) {
    attachDrag(this.slider, (_, y) => {
      const percent = (100 * (1 - MARGIN - y)) / (1 - 2 * MARGIN);
      move(Math.abs(percent - this.hoverPercent) < DETENT_PERCENT ? this.hoverPercent : percent);
    });
    this.slider.addEventListener("keydown", (event) => {
      const by = KEY_STEPS[event.key];
      if (by === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      move(this.percent + by);
    });
  }

  /** `percent` is where the lever is, which in a pause is ahead of the frame. */
  show(frame: Frame, percent: number): void {
    this.percent = Math.round(percent);
    this.hoverPercent = frame.hover_throttle * 100;
    setText(this.value, String(this.percent));
    setAttribute(this.slider, "aria-valuenow", String(this.percent));
    setVariable(this.lever, "--share", this.percent / 100);
    setVariable(this.thrust, "--share", frame.outcome ? 0 : Math.min(frame.thrust_share, 1));
    setFlag(this.hover, "hidden", !(frame.hover_throttle > 0 && frame.hover_throttle <= 1));
    setVariable(this.hover, "--share", Math.min(frame.hover_throttle, 1));
  }
}
