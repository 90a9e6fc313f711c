import { button, iconButton } from "../../design/buttons";
import { el, setAttribute, setFlag, setText, setVariable } from "../../design/dom";
import { clock, distance, fixed, sentence, speed } from "../../design/format";
import { setIcon } from "../../design/icons";
import type { Replay } from "../../engine/host";
import type { Frame, World } from "../../engine/types";
import { attachDrag } from "../../input/drag";
import type { Perform } from "../commands";
import type { Director } from "../director";
import { Plot } from "./plot";
import { HEADLINES } from "./verdict";

const MOST_PHASE_MARKS = 40;

/** The scrubber, and plots that share its cursor. */
export class ReplayPanel {
  readonly root: HTMLElement;
  private readonly plots = [
    ["height_m", new Plot("Height", distance)],
    ["descent_rate_m_s", new Plot("Descent", speed)],
    ["ground_speed_m_s", new Plot("Ground speed", speed)],
    ["throttle", new Plot("Throttle", (share) => [fixed(share * 100, 0), "%"])],
    ["fuel_kg", new Plot("Fuel", (kg) => [fixed(kg, 1), "kg"])],
  ] as const;
  private readonly scrubber = el("input", { type: "range", min: "0", "aria-label": "Time" });
  private readonly cursor = el("i", "cursor");
  private readonly marks = el("div", "marks");
  private readonly result = el("b");
  private readonly phase = el("span");
  private readonly time = el("span");
  private readonly caution = el(
    "p",
    "caution",
    "This version of the engine flies the recording differently, so it may not show the flight exactly.",
  );
  private readonly play: HTMLButtonElement;
  private readonly takeOver: HTMLButtonElement;
  private replay: Replay | null = null;

  constructor(
    private readonly director: Director,
    perform: Perform,
  ) {
    const scrub = (step: number) => {
      director.paused = true;
      director.seek(step);
    };
    const graphs = el("div", "graphs", ...this.plots.map(([, plot]) => plot.graph));
    graphs.append(this.marks, this.cursor);
    attachDrag(graphs, (x) => scrub(Math.min(Math.max(x, 0), 1) * Number(this.scrubber.max)));
    this.scrubber.addEventListener("input", () => scrub(this.scrubber.valueAsNumber));
    this.play = iconButton("Play", "play", () => perform("pause"), "K");
    this.takeOver = button("Take over here", null, () => perform("take-over"));
    this.root = el(
      "section",
      { class: "replay", "aria-label": "Replay" },
      el(
        "header",
        {},
        el("p", {}, this.result, this.phase),
        iconButton("Share link", "link", () => perform("share")),
        iconButton("Save recording", "save", () => perform("save")),
        this.takeOver,
        button("Fly it yourself", null, () => perform("fly"), "primary"),
      ),
      this.caution,
      el("div", "labels", ...this.plots.map(([, plot]) => plot.label)),
      graphs,
      el("div", "transport", this.play, this.time),
      this.scrubber,
    );
  }

  load(replay: Replay, world: World): void {
    const { outcome, plots } = replay;
    this.replay = replay;
    this.scrubber.max = String(outcome.steps);
    this.caution.hidden = replay.faithful;
    // As on the instruments, height is that of the feet.
    const height_m = plots.height_m.map((metres) => metres - world.touchdown.height_m);
    for (const [key, plot] of this.plots) {
      plot.draw(plots.time_s, { ...plots, height_m }[key], outcome.time_s);
    }
    const marks = plots.phases.slice(1, MOST_PHASE_MARKS).map(({ time_s }) => {
      const mark = el("i");
      setVariable(mark, "--share", time_s / outcome.time_s);
      return mark;
    });
    this.marks.replaceChildren(...marks);
    const headline = HEADLINES[outcome.outcome] ?? "Ended";
    this.result.textContent = `${headline}, ${fixed(outcome.fuel_used_kg, 1)} kg used`;
  }

  show(frame: Frame, world: World): void {
    if (!this.replay) return;
    const values = { ...frame, height_m: Math.max(frame.height_m - world.touchdown.height_m, 0) };
    for (const [key, plot] of this.plots) plot.show(values[key]);
    const share = Math.min(frame.time_s / (this.replay.outcome.time_s || 1), 1);
    setVariable(this.cursor, "--share", share);
    // While it is dragged the scrubber is ahead of the frame, and must not be pulled back.
    if (this.scrubber.valueAsNumber !== frame.step && !this.scrubber.matches(":active")) {
      this.scrubber.valueAsNumber = frame.step;
    }
    setAttribute(this.scrubber, "aria-valuetext", `${frame.time_s.toFixed(0)} seconds`);
    setText(this.time, clock(frame.time_s));
    const hindrance = frame.hindrance ? ` (${frame.hindrance})` : "";
    setText(this.phase, sentence(frame.outcome?.reason ?? frame.phase + hindrance));
    const still = this.director.paused || frame.outcome !== null;
    setIcon(this.play, still ? "play" : "pause");
    setAttribute(this.play, "aria-label", still ? "Play" : "Pause the replay");
    const isOver = frame.outcome !== null && frame.outcome.outcome !== "stopped";
    setFlag(this.takeOver, "disabled", isOver || !this.replay.faithful);
  }
}
