import "./stick.css";
import { el, setVariable } from "../design/dom";
import { icon } from "../design/icons";
import { attachDrag } from "./drag";

/** Full deflection comes before the rim, which a thumb seldom reaches. */
const REACH = 0.38;

/** A stick on the screen, which springs back to the centre. */
export class Stick {
  readonly root: HTMLElement;
  /** Each from -1 to 1. */
  pushed = { right: 0, forward: 0 };

  constructor(label: string) {
    const attributes = { class: "stick", role: "img", "aria-label": label };
    this.root = el("div", attributes, el("div", "knob", icon("free")));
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
    this.pushed = { right: right / size, forward: forward / size };
    setVariable(this.root, "--x", this.pushed.right);
    setVariable(this.root, "--y", -this.pushed.forward);
  }
}
