import { el, setVariable } from "../../design/dom";
import { icon } from "../../design/icons";
import { type Demand, IDLE } from "./cockpit";
import { attachDrag } from "./drag";

/** Full deflection comes before the rim, which a thumb seldom reaches. */
const REACH = 0.38;

/** A stick on the screen, which springs back to the centre. */
export class Stick {
  readonly root = el(
    "div",
    { class: "stick", role: "img", "aria-label": "Steering stick: drag to lean" },
    el("div", "knob", icon("free")),
  );
  demand: Demand = IDLE;

  constructor() {
    this.listenTo(this.root);
  }

  /** Makes another round surface steer in the same way. */
  listenTo(surface: HTMLElement): void {
    attachDrag(
      surface,
      (x, y) => this.push((x - 0.5) / REACH, (0.5 - y) / REACH),
      () => this.push(0, 0),
    );
  }

  private push(right: number, forward: number): void {
    const size = Math.max(1, Math.hypot(right, forward));
    this.demand = { ...IDLE, right: right / size, forward: forward / size };
    setVariable(this.root, "--x", this.demand.right);
    setVariable(this.root, "--y", -this.demand.forward);
  }
}
