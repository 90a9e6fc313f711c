import { el, setAttribute, setText, setVariable, svg } from "../../design/dom";
import { fixed } from "../../design/format";
import type { Observation } from "../protocol";
import { LOW_FUEL_KG } from "./goal";

const PITCH_UNITS_A_DEG = 1.1;

function readout(name: string, unit: string, ...extras: Node[]) {
  const value = el("b");
  const root = el(
    "div",
    { class: "reading", role: "group", "aria-label": name },
    el("span", "caption", name),
    el("p", {}, value, ` ${unit}`),
    ...extras,
  );
  return { root, show: (text: string) => setText(value, text) };
}

function compassCard(): SVGElement[] {
  return Array.from({ length: 12 }, (_, step) => {
    const transform = `rotate(${30 * step})`;
    if (step % 3 > 0) return svg("path", { d: "M0-48v5", transform });
    return svg("text", { y: "-41.5", transform }, "NESW".charAt(step / 3));
  });
}

/** A horizon inside a compass, with an arrow to the goal, between the numbers. */
export class Instruments {
  readonly root: HTMLElement;
  private readonly horizon = svg(
    "g",
    {},
    svg("path", { class: "sky", d: "M-200-200h400V0h-400z" }),
    svg("path", { class: "soil", d: "M-200 0h400v200h-400z" }),
    svg("path", { d: "M-200 0h400M-7-11h14M-7 11h14M-12-22h24M-12 22h24" }),
  );
  private readonly card = svg("g", {}, ...compassCard());
  private readonly arrow = svg("path", { class: "arrow", d: "M0-60l8 13h-16z" });
  private readonly gauge = el("i", "bar");
  private readonly readings = {
    speed: readout("Speed", "m/s"),
    fuel: readout("Fuel", "kg", this.gauge),
    height: readout("Height", "m"),
    climb: readout("Climb", "m/s"),
  };

  constructor() {
    const dial = svg(
      "svg",
      {
        class: "dial",
        viewBox: "-60 -60 120 120",
        role: "img",
        "aria-label": "Horizon and compass",
      },
      svg("clipPath", { id: "horizon-face" }, svg("circle", { r: "37" })),
      svg("g", { "clip-path": "url(#horizon-face)" }, this.horizon),
      this.card,
      svg("path", { class: "wings", d: "M-20 0h12l8 6 8-6h12M0-37v7" }),
      this.arrow,
    );
    const { speed, fuel, height, climb } = this.readings;
    this.root = el(
      "div",
      "instruments panel",
      speed.root,
      fuel.root,
      dial,
      height.root,
      climb.root,
    );
  }

  /** `bearingDeg` is the way to go, if there is one. */
  show(seen: Observation, tankKg: number, bearingDeg: number | undefined): void {
    const { speed, fuel, height, climb } = this.readings;
    const [ahead, across] = seen.velocity_m_s ?? seen.airspeed_m_s;
    speed.show(fixed(Math.hypot(ahead, across), 0));
    height.show(fixed(seen.height_m, seen.height_m < 10 ? 1 : 0));
    climb.show(fixed(seen.climb_m_s, 1));
    fuel.show(fixed(seen.fuel_kg, 0));
    setVariable(this.gauge, "--share", seen.fuel_kg / tankKg);
    setAttribute(fuel.root, "data-level", seen.fuel_kg < LOW_FUEL_KG ? "bad" : "plain");
    setAttribute(
      climb.root,
      "data-level",
      seen.climb_m_s < -3 && seen.height_m < 8 ? "bad" : "plain",
    );
    const tilt = `rotate(${-seen.roll_deg}) translate(0 ${seen.pitch_deg * PITCH_UNITS_A_DEG})`;
    setAttribute(this.horizon, "transform", tilt);
    setAttribute(this.card, "transform", `rotate(${-seen.heading_deg})`);
    setAttribute(this.arrow, "transform", `rotate(${(bearingDeg ?? 0) - seen.heading_deg})`);
    setAttribute(this.arrow, "visibility", bearingDeg === undefined ? "hidden" : "visible");
  }
}
