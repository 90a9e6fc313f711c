import type { Frame } from "../../engine/types";
import type { Lens } from "../lens";
import { angleOf, between, type Point, plus, polar, ramp, size, times } from "../point";
import type { Pose } from "../pose";
import { circle, fill, glow, INK, type Pen, polygon, rgba, stroke } from "./pen";

/** The drawing is in metres, with y up from the feet. */
const MIDDLE_M = 1.5;
const NOZZLE_M = 0.5;
/** Any smaller and the craft could not be read, so it stops shrinking and becomes a marker. */
const LEAST_PIXELS_A_METRE = 6.5;
/** Well under the scale of a drawn world's orbit on a phone, or the craft would stay half faded. */
const MARKER_BELOW = [0.5, 0.4] as const;

/** Where the craft's middle shows, and how large it is drawn. */
export function figureOf(pose: Pose, lens: Lens): { middle: Point; scale: number; axis: Point } {
  const scale = Math.max(lens.pixelsAMetre, LEAST_PIXELS_A_METRE);
  const axis = lens.carry(polar(1, pose.axisRad));
  const real = lens.show(plus(pose.feetM, polar(MIDDLE_M, pose.axisRad)));
  // Drawn larger than life, it must still stand on the ground and not in it.
  const spare = MIDDLE_M * (scale - lens.pixelsAMetre);
  const lift = spare * (1 - ramp(pose.heightM * lens.pixelsAMetre, 0, 4 * spare + 1e-9));
  return { middle: plus(real, lens.carry(polar(lift, angleOf(pose.feetM)))), scale, axis };
}

function shape(pen: Pen, half: readonly Point[], style: string | CanvasGradient): void {
  polygon(pen, [...half, ...half.map(([x, y]): Point => [-x, y]).reverse()]);
  fill(pen, style);
}

function sheen(pen: Pen, halfM: number, colours: readonly string[]): CanvasGradient {
  const gradient = pen.createLinearGradient(-halfM, 0, halfM, 0);
  for (const [at, colour] of colours.entries())
    gradient.addColorStop(at / (colours.length - 1), colour);
  return gradient;
}

function paintFlame(pen: Pen, { thrust, clockS }: Pose): void {
  if (thrust < 0.005) return;
  const flicker = 1 + 0.06 * Math.sin(53 * clockS) + 0.05 * Math.sin(89 * clockS);
  const lengthM = (0.9 + 5.2 * thrust) * flicker;
  pen.globalCompositeOperation = "lighter";
  glow(pen, [0, NOZZLE_M - 0.25 * lengthM], 1.2 + 0.55 * lengthM, [255, 130, 50], 0.35);
  const tongues = [
    [1, 0.62, [255, 120, 40]],
    [0.68, 0.42, [255, 190, 90]],
    [0.36, 0.28, [210, 230, 255]],
  ] as const;
  for (const [share, halfM, colour] of tongues) {
    const tipM = NOZZLE_M - share * lengthM;
    const fade = pen.createLinearGradient(0, NOZZLE_M, 0, tipM);
    fade.addColorStop(0, rgba(colour, 0.95));
    fade.addColorStop(1, rgba(colour, 0.1));
    const bulgeM = halfM * (0.9 + 0.7 * thrust);
    pen.beginPath();
    pen.moveTo(-0.55 * halfM, NOZZLE_M);
    pen.quadraticCurveTo(-bulgeM, NOZZLE_M - 0.3 * share * lengthM, 0, tipM);
    pen.quadraticCurveTo(bulgeM, NOZZLE_M - 0.3 * share * lengthM, 0.55 * halfM, NOZZLE_M);
    fill(pen, fade);
  }
  pen.globalCompositeOperation = "source-over";
}

function paintLander(pen: Pen): void {
  for (const side of [-1, 1]) {
    polygon(pen, [
      [side * 0.95, 1.5],
      [side * 1.65, 0.1],
      [side * 0.75, 0.95],
    ]);
    stroke(pen, "#c9ccd4", 0.1);
    polygon(pen, [
      [side * 1.4, 0.06],
      [side * 1.9, 0.06],
    ]);
    stroke(pen, "#e9e7e2", 0.13);
  }
  shape(
    pen,
    [
      [0.18, 1],
      [0.26, 0.72],
      [0.38, NOZZLE_M],
    ],
    sheen(pen, 0.4, ["#8b8f9a", "#363943"]),
  );
  const foil = sheen(pen, 1.1, ["#d9992e", "#ffd980", "#d8932b", "#7d4f17"]);
  shape(
    pen,
    [
      [0.9, 0.9],
      [1.1, 1.08],
      [1.1, 1.62],
      [0.95, 1.76],
    ],
    foil,
  );
  for (const x of [-0.42, 0.42]) {
    polygon(pen, [
      [x, 0.93],
      [x, 1.73],
    ]);
    stroke(pen, "rgb(70 40 8 / 0.45)", 0.04);
  }
  polygon(pen, [
    [0.3, 2.85],
    [0.48, 3.35],
  ]);
  stroke(pen, "#c9ccd4", 0.05);
  const paint = sheen(pen, 0.9, ["#dfe1e6", "#ffffff", "#cfd2da", "#858a99"]);
  shape(
    pen,
    [
      [0.8, 1.76],
      [0.88, 2.1],
      [0.66, 2.68],
      [0.32, 2.95],
    ],
    paint,
  );
  shape(
    pen,
    [
      [0.8, 1.76],
      [0.835, 1.91],
    ],
    INK.accent,
  );
  pen.beginPath();
  circle(pen, [0, 2.36], 0.29);
  fill(pen, sheen(pen, 0.3, ["#6fb6e8", "#12263f"]));
  stroke(pen, "#4b505e", 0.06);
}

function paintMarker(pen: Pen): void {
  shape(
    pen,
    [
      [0, 3.1],
      [1.1, 0.2],
      [0, 0.8],
    ],
    INK.plain,
  );
  stroke(pen, INK.night, 0.18);
}

/** The canopy trails in the airflow, whichever way the craft points. */
function paintParachute(pen: Pen, lens: Lens, pose: Pose, top: Point, scale: number): void {
  const trailsRad =
    size(pose.airVelocity) > 0.5 ? angleOf(times(pose.airVelocity, -1)) : angleOf(pose.feetM);
  pen.save();
  pen.translate(...top);
  pen.rotate(angleOf(lens.carry(polar(1, trailsRad))) + 0.04 * Math.sin(2.3 * pose.clockS));
  pen.scale(scale, scale);
  const [cordM, halfM, domeM, gores] = [4.6, 2.7, 2.2, 7];
  const seam = (at: number) => -halfM * Math.cos((Math.PI * at) / gores);
  pen.beginPath();
  for (let at = 0; at <= gores; at++) {
    pen.moveTo(0, 0);
    pen.lineTo(cordM, seam(at));
  }
  stroke(pen, "rgb(244 241 236 / 0.5)", 0.6 / scale);
  for (let at = 0; at < gores; at++) {
    pen.beginPath();
    pen.moveTo(cordM, seam(at));
    pen.quadraticCurveTo(cordM + domeM, seam(at), cordM + domeM, 0);
    pen.quadraticCurveTo(cordM + domeM, seam(at + 1), cordM, seam(at + 1));
    pen.quadraticCurveTo(cordM + 0.3, (seam(at) + seam(at + 1)) / 2, cordM, seam(at));
    fill(pen, at % 2 ? INK.plain : "#f0703a");
  }
  pen.restore();
}

export function paintCraft(pen: Pen, lens: Lens, pose: Pose, frame: Frame): void {
  if (pose.crashed) return;
  const { middle, scale, axis } = figureOf(pose, lens);
  const asMarker = ramp(lens.pixelsAMetre, ...MARKER_BELOW);
  if (frame.parachute === "open" && pose.afterS < 1) {
    pen.globalAlpha = 1 - pose.afterS;
    paintParachute(pen, lens, pose, between(middle, plus(middle, axis), 1.4 * scale), scale);
    pen.globalAlpha = 1;
  }
  pen.save();
  pen.translate(...middle);
  pen.rotate(angleOf(axis) + Math.PI / 2);
  pen.scale(scale, -scale);
  pen.translate(0, -MIDDLE_M);
  paintFlame(pen, pose);
  pen.globalAlpha = 1 - asMarker;
  if (asMarker < 1) paintLander(pen);
  pen.globalAlpha = asMarker;
  if (asMarker > 0) paintMarker(pen);
  pen.restore();
}
