import { AID_COLOURS } from "../../aids/palette";
import { el, setAttribute, setFlag, setText, svg } from "../../design/dom";
import type { Aids, Frame, Vector, World } from "../../engine/types";
import { limitLevel } from "./advice";
import { ballMarks } from "./ballMarks";

const RADIUS = 50;
/** The rim is this far from the thrust, so that the horizon shows even when upright. */
const RIM_DEG = 100;
const RINGS_DEG = [30, 60];
const RAD = Math.PI / 180;
/** Stereographic, since that keeps every circle on the sky a circle on the ball. */
const SCALE = RADIUS / Math.tan((RIM_DEG * RAD) / 2);
const FAR = 4000;

const place = (angleRad: number) => Math.min(Math.max(SCALE * Math.tan(angleRad / 2), -FAR), FAR);
const round = (value: number) => value.toFixed(1);

/** The circle at `spanRad` round a zenith that lies `tiltRad` along x. */
function circle(tiltRad: number, spanRad: number): string {
  const [near, far] = [place(tiltRad - spanRad), place(tiltRad + spanRad)];
  const arc = `A${round(Math.abs(far - near) / 2)} ${round(Math.abs(far - near) / 2)} 0 0 0`;
  return `M${round(near)} 0${arc} ${round(far)} 0${arc} ${round(near)} 0z`;
}

function markAt([x, y, z]: Vector): string {
  const reach = Math.min(place(Math.acos(Math.min(Math.max(z, -1), 1))), RADIUS - 6);
  const size = reach / (Math.hypot(x, y) || 1);
  return `translate(${round(x * size)} ${round(-y * size)})`;
}

/** The attitude ball. Its centre is where the engine pushes. */
export class Ball {
  private readonly sky = svg("path", { class: "sky", "fill-rule": "evenodd" });
  private readonly rings = svg("path", { class: "rings" });
  private readonly globe = svg("g", {}, this.sky, this.rings);
  private readonly drift = svg("path", { class: "drift" });
  private readonly retrograde = svg("path", {
    class: "retrograde",
    d: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M-3-3l6 6M3-3l-6 6",
  });
  private readonly landing = svg("path", {
    class: "landing",
    stroke: AID_COLOURS.nearest_landing,
    d: "M-7.5-4.5h15L0 8.5z",
  });
  private readonly landingKey = el("span", "key landing", "Land");
  private readonly tilt = el("b");
  readonly face = el(
    "div",
    { class: "face", role: "img", "aria-label": "Attitude ball", title: "Drag to steer" },
    svg(
      "svg",
      { viewBox: "-50 -50 100 100", "aria-hidden": "true" },
      this.globe,
      this.drift,
      this.retrograde,
      this.landing,
      svg("path", { class: "nose", d: "M-14 0h6M8 0h6M0-14v6M0 8v6M0 0v.01" }),
    ),
  );
  readonly root = el(
    "div",
    "ball",
    this.face,
    el(
      "div",
      "legend",
      el("span", "tilt", "Tilt ", this.tilt),
      el("span", "key drift", "Drift"),
      el("span", "key retrograde", "Retro"),
      this.landingKey,
    ),
  );

  constructor() {
    this.landingKey.style.setProperty("--mark", AID_COLOURS.nearest_landing);
  }

  show(frame: Frame, world: World, onScreen: (fixed: Vector) => Vector, aids: Aids | null): void {
    const marks = ballMarks(frame, onScreen, aids?.nearest_landing?.direction);
    const { zenith, retrograde, landing, drift_m_s, tilt_deg } = marks;
    const tiltRad = tilt_deg * RAD;
    const turn = tilt_deg < 0.1 ? 0 : Math.atan2(-zenith[1], zenith[0]) / RAD;
    setAttribute(this.globe, "transform", `rotate(${turn.toFixed(0)})`);
    // Past the horizontal, the sky is what lies outside the horizon's circle.
    const outside = tilt_deg > 90 ? "M-99-99H99V99H-99z" : "";
    setAttribute(this.sky, "d", circle(tiltRad, 90 * RAD) + outside);
    const rings = [1.5, ...RINGS_DEG].map((degrees) => circle(tiltRad, degrees * RAD));
    setAttribute(this.rings, "d", rings.join(""));

    setFlag(this.retrograde, "hidden", !retrograde);
    if (retrograde) setAttribute(this.retrograde, "transform", markAt(retrograde));
    setFlag(this.landing, "hidden", !landing);
    setFlag(this.landingKey, "hidden", !landing);
    if (landing) setAttribute(this.landing, "transform", markAt(landing));

    // The arrow is half its full length at twice the touchdown limit.
    const drift = Math.hypot(...drift_m_s);
    const tip = (44 * drift) / (drift + 2 * world.touchdown.max_ground_speed_m_s || 1);
    const bearing = Math.atan2(drift_m_s[0], drift_m_s[1]) / RAD;
    setFlag(this.drift, "hidden", tip < 4);
    setAttribute(this.drift, "d", `M0 0V${round(-tip)}m-3.5 4 3.5-4 3.5 4`);
    setAttribute(this.drift, "transform", `rotate(${bearing.toFixed(0)})`);

    const limit = world.touchdown.max_tilt_deg;
    setText(this.tilt, `${tilt_deg.toFixed(0)}°`);
    setAttribute(this.tilt, "data-level", limit ? limitLevel(tilt_deg, limit, frame) : "plain");
  }
}
