import { iconButton } from "../../design/buttons";
import { el, setAttribute, setFlag, setText } from "../../design/dom";
import { clock, fixed } from "../../design/format";
import { setIcon } from "../../design/icons";
import type { Tick } from "../../engine/runner";
import type { Frame } from "../../engine/types";
import type { Command, Perform } from "../commands";
import type { Director } from "../director";

const times = (warp: number) => `${warp < 10 ? Number(warp.toFixed(2)) : fixed(warp, 0)}×`;

function statusOf(director: Director, tick: Tick): string {
  if (tick.current.outcome) return "";
  if (director.paused) return "Paused";
  const flown = times(Number(Math.max(tick.warp, Math.min(director.warp, 1)).toPrecision(2)));
  if (tick.warp > 1.1 * director.warp) return `${flown} at this height`;
  if (!tick.heldBy || director.warp <= 1) return "";
  return `Held to ${flown} by ${tick.heldBy === "ground" ? "the ground" : "this computer"}`;
}

/** The top of the screen: what is being flown, time, and the tools. */
export class Toolbar {
  readonly root: HTMLElement;
  private readonly title = el("h1");
  private readonly time = el("span");
  private readonly warp = el("output", { "aria-label": "Time warp", "aria-live": "off" });
  private readonly status = el("span", "time-status");
  private readonly pause: HTMLButtonElement;
  private readonly mute: HTMLButtonElement;
  private readonly target: HTMLButtonElement;

  constructor(perform: Perform) {
    const tool = (label: string, name: Parameters<typeof setIcon>[1], does: Command, key = "") =>
      iconButton(label, name, () => perform(does), key);
    const roomy = (node: HTMLButtonElement) => {
      node.classList.add("roomy");
      return node;
    };
    this.pause = tool("Pause", "pause", "pause", "K");
    this.mute = roomy(tool("Mute", "sound", "mute", "M"));
    this.target = tool("Set target", "flag", "target", "G");
    this.target.classList.add("set-target");
    const view = tool("Side view", "flat", "view", "V");
    view.classList.add("switch-view");
    this.root = el(
      "header",
      "toolbar",
      el(
        "div",
        "flight-name panel",
        tool("Menu", "menu", "menu", "Esc"),
        el("div", {}, this.title, el("p", {}, this.time)),
      ),
      el(
        "div",
        { class: "time panel", role: "group", "aria-label": "Time" },
        this.pause,
        roomy(tool("Single step", "step", "step", "N")),
        tool("Slower", "slower", "slower", ","),
        this.warp,
        tool("Faster", "faster", "faster", "."),
        this.status,
      ),
      el(
        "div",
        "tools panel",
        roomy(tool("Restart", "restart", "restart", "R")),
        this.target,
        view,
        roomy(tool("Next camera", "camera", "camera", "C")),
        this.mute,
        roomy(tool("Controls", "help", "guide", "H")),
      ),
    );
  }

  show(frame: Frame, director: Director, muted: boolean): void {
    if (!director.flight) return;
    setText(this.title, director.flight.world.title);
    setText(this.time, `${director.mode === "replay" ? "Replay" : "T+"} ${clock(frame.time_s)}`);
    setText(this.warp, times(director.warp));
    setAttribute(this.warp, "data-level", director.warp === 1 ? "plain" : "warn");
    setText(this.status, statusOf(director, director.flight.tick));
    setIcon(this.pause, director.paused ? "play" : "pause");
    setAttribute(this.pause, "aria-pressed", director.paused);
    setFlag(this.target, "disabled", !director.flying);
    setIcon(this.mute, muted ? "muted" : "sound");
    setAttribute(this.mute, "aria-pressed", muted);
  }
}
