import { button, iconButton, Segments } from "../../design/buttons";
import { el, setAttribute, setFlag, setText } from "../../design/dom";
import { keyHints } from "../../design/fields";
import type { Cue, Task } from "./coach";
import { MODES, type Mode } from "./helm";
import { type Device, PUSHES } from "./sticks";

const ABOUT: Record<Mode, string> = {
  easy: "The sticks ask for speed. Let go, and it hovers.",
  assist: "The sticks ask for pitch, roll, climb and turn.",
  raw: "The sticks move the controls themselves.",
};
const TAKE: Record<Device, string> = { keys: "T", pad: "A", touch: "" };

function controlName({ control }: Cue, device: Device): string {
  if (control === "take") return TAKE[device];
  return control ? PUSHES[control][device === "keys" ? "key" : "stick"] : "";
}

/** The task, and what to do about it now. */
export class TaskCard {
  private readonly kind = el("span", "caption");
  private readonly title = el("h2");
  private readonly text = el("span");
  private readonly control = el("kbd");
  private readonly cue = el("p", "cue", this.control, this.text);
  readonly root = el(
    "section",
    { class: "task panel", "aria-label": "Task" },
    this.kind,
    this.title,
    this.cue,
  );

  show({ kind, title }: Task, cue: Cue, device: Device): void {
    const name = controlName(cue, device);
    setText(this.kind, kind);
    setText(this.title, title);
    setText(this.text, cue.text);
    setText(this.control, name);
    setFlag(this.control, "hidden", name === "");
  }
}

/** Leaving, the way of flying, and the plots' switch. */
export class FlightBar {
  readonly root: HTMLElement;
  private readonly modes: Segments<Mode>;
  private readonly about = el("small");
  private readonly plots: HTMLElement;

  constructor(act: { leave(): void; setMode(mode: Mode): void; togglePlots(): void }) {
    this.modes = new Segments("Way of flying", MODES, act.setMode);
    this.plots = button("Plots", "plots", act.togglePlots, "quiet");
    // A narrow screen shows only its icon.
    this.plots.ariaLabel = "Plots";
    const keys = keyHints(["W S", "climb"], ["A D", "turn"], ["↑ ↓ ← →", "fly"]);
    const row = el(
      "div",
      {},
      iconButton("Stop flying", "close", act.leave),
      this.modes.root,
      this.plots,
    );
    this.root = el("div", "flight-bar panel", row, this.about, keys);
  }

  show(mode: Mode, hasPlots: boolean): void {
    this.modes.show(mode);
    setText(this.about, ABOUT[mode]);
    setAttribute(this.plots, "aria-pressed", hasPlots);
  }
}
