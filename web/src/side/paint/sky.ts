import type { World } from "../../engine/types";
import { scatter } from "../../scene/scatter";
import type { Lens } from "../lens";
import {
  angleOf,
  heightOf,
  holds,
  lerp,
  type Point,
  polar,
  ramp,
  size,
  TURN,
  widthOf,
} from "../point";
import { mixed, paletteOf } from "./palette";
import { type Pen, rgba } from "./pen";

const SPACE = "#06080f";
const STAR_COLOURS = ["#ffffff", "#cfe0ff", "#ffe6c8"];
const STARS = Array.from({ length: 520 }, (_, index) => ({
  place: polar(Math.sqrt(scatter(index, 1)), TURN * scatter(index, 2)),
  brightness: scatter(index, 3) ** 3,
  colour: STAR_COLOURS[index % STAR_COLOURS.length] ?? "",
}));
/** Past this radius a gradient is as good as straight, and a round one would lose its precision. */
const STRAIGHT_FROM_PX = 60_000;
const STOPS = 16;

/** The stars are fixed in space, so they wheel as the camera rolls and the ground turns. */
export function paintStars(pen: Pen, lens: Lens, spinRad: number): void {
  const { box } = lens;
  pen.fillStyle = SPACE;
  pen.fillRect(box.left, box.top, widthOf(box), heightOf(box));
  const reach = Math.max(Math.hypot(widthOf(box), heightOf(box)) / 2, 700);
  const [cos, sin] = polar(reach, lens.rollRad + spinRad);
  for (const { place, brightness, colour } of STARS) {
    const at: Point = [
      (box.left + box.right) / 2 + place[0] * cos - place[1] * sin,
      (box.top + box.bottom) / 2 + place[0] * sin + place[1] * cos,
    ];
    if (!holds(box, at)) continue;
    const across = 1 + 1.1 * brightness;
    pen.globalAlpha = 0.25 + 0.65 * brightness;
    pen.fillStyle = colour;
    pen.fillRect(at[0], at[1], across, across);
  }
  pen.globalAlpha = 1;
}

/** The air, by its density. A world without any gets a faint halo, to stand out from space. */
export function paintAir(pen: Pen, lens: Lens, world: World, groundRadiusM: number): void {
  const { haze, zenith } = paletteOf(world);
  const { middleM, radiusM } = lens.field;
  const air = world.atmosphere;
  const baseM = air || world.outline ? world.radius_m : groundRadiusM;
  // From afar the real air is thinner than a pixel.
  const scaleM = air
    ? Math.max(air.scale_height_m, 2.5 / lens.pixelsAMetre)
    : Math.min(0.16 * baseM, 0.3 * radiusM);
  const lowM = Math.max(size(middleM) - radiusM, baseM - 4 * scaleM, 0);
  const highM = Math.min(size(middleM) + radiusM, baseM + 8 * scaleM);
  if (!(highM > lowM)) return;

  const at = (fromCentreM: number) => lens.show(polar(fromCentreM, angleOf(middleM)));
  const [inner, outer] = [lowM * lens.pixelsAMetre, highM * lens.pixelsAMetre];
  const gradient =
    inner > STRAIGHT_FROM_PX
      ? pen.createLinearGradient(...at(lowM), ...at(highM))
      : pen.createRadialGradient(...at(0), inner, ...at(0), outer);
  for (let stop = 0; stop <= STOPS; stop++) {
    const hereM = lerp(lowM, highM, stop / STOPS);
    const density = Math.exp((baseM - hereM) / scaleM);
    const alpha = air ? 1 - Math.exp(-5 * density) : 0.34 * (1 - Math.exp(-density));
    // However near the camera is, the sky pales towards the ground.
    const low = 1 - ramp((hereM - groundRadiusM) / radiusM, -0.3, 1.6);
    const colour = mixed(zenith, haze, Math.min(density, 1) ** 0.4 * (0.45 + 0.55 * low));
    gradient.addColorStop(stop / STOPS, rgba(colour, alpha));
  }
  pen.fillStyle = gradient;
  pen.fillRect(lens.box.left, lens.box.top, widthOf(lens.box), heightOf(lens.box));
}
