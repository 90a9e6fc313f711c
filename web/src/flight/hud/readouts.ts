import type { Cue } from "../../aids/cue";
import { el, setAttribute, setFlag, setText, setVariable } from "../../design/dom";
import { distance, fixed, type Quantity, speed } from "../../design/format";
import { icon } from "../../design/icons";
import type { Frame, Vector, World } from "../../engine/types";
import { length } from "../../engine/vector";
import { hasSlopes } from "../conditions";
import { descentLevel, type Level, limitLevel } from "./advice";

const STANDARD_GRAVITY_M_S2 = 9.80665;
/** Shallower ground than this limit is not a limit. */
const NO_SLOPE_LIMIT_DEG = 90;

class Readout {
  readonly root: HTMLElement;
  readonly label: HTMLElement;
  readonly note = el("span", "note");
  private readonly value = el("b");
  private readonly unit = el("span", "unit");

  constructor(label: string, style: string, ...extra: Node[]) {
    this.label = el("span", {}, label);
    this.root = el(
      "div",
      `readout ${style}`,
      el("dt", {}, this.label, this.note),
      el("dd", {}, this.value, this.unit, ...extra),
    );
  }

  show([value, unit]: Quantity, level: Level = "plain"): void {
    setText(this.value, value);
    setText(this.unit, unit);
    setAttribute(this.root, "data-level", level);
    setAttribute(this.root, "data-long", value.length > 5);
  }
}

/** The numbers that a pilot flies by. */
export class Readouts {
  private readonly windArrow = icon("arrow");
  private readonly fuelBar = el("i", "bar");
  private readonly height = new Readout("Height", "major height");
  private readonly descent = new Readout("Descent", "major descent");
  private readonly ground = new Readout("Ground speed", "major ground");
  private readonly fuel = new Readout("Fuel", "fuel", this.fuelBar);
  private readonly load = new Readout("Load", "minor");
  private readonly wind = new Readout("Wind", "minor wind", this.windArrow);
  private readonly slope = new Readout("Slope", "minor");
  readonly root = el(
    "dl",
    { class: "readouts panel", "aria-label": "Instruments" },
    ...[this.height, this.descent, this.ground, this.fuel, this.load, this.wind, this.slope].map(
      (readout) => readout.root,
    ),
  );

  showMotion(frame: Frame, world: World, cue: Cue | null): void {
    const limits = world.touchdown;
    // Measured from the feet, so that it reads zero on the ground.
    this.height.show(distance(Math.max(frame.height_m - limits.height_m, 0)));
    setText(this.descent.label, frame.descent_rate_m_s < -0.05 ? "Climb" : "Descent");
    setText(this.descent.note, `max ${limits.max_descent_rate_m_s}`);
    this.descent.show(speed(Math.abs(frame.descent_rate_m_s)), descentLevel(frame, world, cue));
    setText(this.ground.note, `max ${limits.max_ground_speed_m_s}`);
    this.ground.show(
      speed(frame.ground_speed_m_s),
      limitLevel(frame.ground_speed_m_s, limits.max_ground_speed_m_s, frame),
    );
  }

  showRest(frame: Frame, world: World, onScreen: (fixed: Vector) => Vector): void {
    const limits = world.touchdown;
    const share = world.unlimited_fuel ? 1 : world.fuel_kg > 0 ? frame.fuel_kg / world.fuel_kg : 0;
    const fuelLevel = share < 0.08 ? "bad" : share < 0.2 ? "warn" : "plain";
    const left: Quantity = [fixed(frame.fuel_kg, frame.fuel_kg < 1000 ? 1 : 0), "kg"];
    this.fuel.show(world.unlimited_fuel ? ["Unlimited", ""] : left, fuelLevel);
    setVariable(this.fuelBar, "--share", Math.min(share, 1));
    this.load.show([fixed(frame.acceleration_m_s2 / STANDARD_GRAVITY_M_S2, 1), "g"]);

    const wind = onScreen(frame.wind_m_s);
    const isCalm = length(wind) < 0.05;
    this.wind.show(
      isCalm ? [frame.density_kg_m3 > 0 ? "Calm" : "No air", ""] : speed(length(wind)),
    );
    setFlag(this.windArrow, "hidden", isCalm);
    const towardsDeg = Math.round((Math.atan2(wind[0], wind[1]) * 180) / Math.PI);
    setVariable(this.windArrow, "--degrees", towardsDeg);

    const counts = hasSlopes(world) && limits.max_slope_deg < NO_SLOPE_LIMIT_DEG;
    this.slope.show(
      [`${fixed(frame.slope_deg, 0)}°`, ""],
      counts ? limitLevel(frame.slope_deg, limits.max_slope_deg, frame) : "plain",
    );
  }
}
