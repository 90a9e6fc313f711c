import type { World } from "../../engine/types";
import { scatter } from "../../scene/scatter";
import type { Lens } from "../lens";
import {
  angleOf,
  clamp,
  gap,
  holds,
  minus,
  type Point,
  plus,
  polar,
  ramp,
  size,
  times,
} from "../point";
import type { Edge } from "../profile";
import { mixed, type Palette, paletteOf } from "./palette";
import { circle, fill, glow, INK, type Pen, polygon, rgba, stroke, trace } from "./pen";

/** Each layer of rock lies this many times deeper than the last, so that any zoom shows a few. */
const DEEPER = 2;
const SHALLOWEST_PX = 3;
const DEEPEST_PX = 420;
/** Stones of each size lie one to a square of about this side, while that size shows. */
const STONES_FROM_PX = 36;

const TOO_STEEP = "#e8796f";

/** The ground that lies deeper than `depthM`. */
function below(pen: Pen, lens: Lens, edge: Edge, depthM: number): void {
  const { middleM, radiusM } = lens.field;
  const sunk = (placeM: Point, byM: number) =>
    lens.show(times(placeM, Math.max(1 - byM / size(placeM), 0)));
  const points = edge.pointsM.map((placeM) => sunk(placeM, depthM));
  if (!edge.closed) {
    for (const endM of [edge.pointsM.at(-1), edge.pointsM[0]]) {
      if (endM) points.push(sunk(endM, Math.max(size(endM) - size(middleM), depthM) + 2 * radiusM));
    }
  }
  // Pulled in from far off screen, where nothing shows the difference.
  const near = (value: number) => clamp(value, -1e6, 1e6);
  polygon(
    pen,
    points.map(([x, y]) => [near(x), near(y)]),
  );
}

/** Without the points that make no difference to a faint layer, or are far off screen. */
function thinned(edge: Edge, lens: Lens): Edge {
  const { middleM, radiusM } = lens.field;
  let keptM: Point | null = null;
  const pointsM = edge.pointsM.filter((placeM, at, all) => {
    const beyondM = Math.max(gap(placeM, middleM) - radiusM - DEEPEST_PX / lens.pixelsAMetre, 0);
    const isNear = keptM && gap(placeM, keptM) < SHALLOWEST_PX / lens.pixelsAMetre + beyondM / 4;
    if (isNear && at < all.length - 1) return false;
    keptM = placeM;
    return true;
  });
  return { ...edge, pointsM };
}

function paintLayers(pen: Pen, lens: Lens, edge: Edge, palette: Palette, radiusM: number): void {
  const deepestPx = Math.min(DEEPEST_PX, 0.9 * radiusM * lens.pixelsAMetre);
  let depthM = DEEPER ** Math.ceil(Math.log(SHALLOWEST_PX / lens.pixelsAMetre) / Math.log(DEEPER));
  for (; depthM * lens.pixelsAMetre < deepestPx; depthM *= DEEPER) {
    const pixels = depthM * lens.pixelsAMetre;
    // Layers fade in and out as the zoom changes, so that none appears at a stroke.
    const shown =
      ramp(pixels, SHALLOWEST_PX, 4 * SHALLOWEST_PX) * ramp(pixels, deepestPx, deepestPx / 2);
    below(pen, lens, edge, depthM);
    fill(pen, rgba(palette.core, 0.25 * shown));
  }
}

/** They are fixed in the ground, so they show its motion where it is smooth. */
function paintStones(pen: Pen, lens: Lens, palette: Palette): void {
  const { middleM, radiusM } = lens.field;
  const finest = Math.ceil(Math.log(STONES_FROM_PX / lens.pixelsAMetre) / Math.log(3));
  for (let level = finest; level < finest + 3; level++) {
    const sideM = 3 ** level;
    const pixels = sideM * lens.pixelsAMetre;
    const shown =
      ramp(pixels, STONES_FROM_PX, 3 * STONES_FROM_PX) *
      ramp(pixels, 27 * STONES_FROM_PX, 9 * STONES_FROM_PX);
    const cell = (axis: 0 | 1, way: number) => Math.floor((middleM[axis] + way * radiusM) / sideM);
    pen.beginPath();
    for (let column = cell(0, -1); column <= cell(0, 1); column++) {
      for (let row = cell(1, -1); row <= cell(1, 1); row++) {
        const chance = (salt: number) => scatter(column * 7919 + level, row * 3 + salt);
        const at = lens.show([(column + chance(0)) * sideM, (row + chance(1)) * sideM]);
        const radius = pixels * (0.012 + 0.045 * chance(2) ** 3);
        if (holds(lens.box, at, radius)) circle(pen, at, radius);
      }
    }
    fill(pen, rgba(palette.rim, 0.1 * shown));
  }
}

/** From afar, light from the upper left makes a ball of the disc. */
function paintRoundness(pen: Pen, lens: Lens, palette: Palette, radiusM: number): void {
  const shown = ramp(lens.field.radiusM / radiusM, 0.7, 1.8);
  if (shown === 0) return;
  const [centre, radius] = [lens.show([0, 0]), radiusM * lens.pixelsAMetre];
  const lit = plus(centre, times([-0.45, -0.5], radius));
  const light = pen.createRadialGradient(...lit, 0, ...lit, 1.8 * radius);
  light.addColorStop(0, rgba(mixed(palette.soil, palette.rim, 0.3), 0.72 * shown));
  light.addColorStop(0.45, rgba(mixed(palette.soil, palette.core, 0.35), 0.6 * shown));
  light.addColorStop(1, rgba(palette.core, 0.7 * shown));
  pen.beginPath();
  circle(pen, centre, 3 * radius);
  fill(pen, light);
}

/** A lamp on a post at each end of each pad. They stand behind the craft. */
export function paintLamps(pen: Pen, lens: Lens, { padsM }: Edge, clockS: number): void {
  const post = clamp(1.1 * lens.pixelsAMetre, 4, 40);
  for (const padM of padsM) {
    const [fromM, toM] = [padM[0], padM.at(-1)];
    if (!fromM || !toM || gap(fromM, toM) * lens.pixelsAMetre < 2 * post) continue;
    const out = lens.carry(polar(post, angleOf(minus(toM, fromM)) - Math.PI / 2));
    for (const foot of [lens.show(fromM), lens.show(toM)]) {
      if (!holds(lens.box, foot, 60)) continue;
      const lamp = plus(foot, out);
      polygon(pen, [foot, lamp]);
      stroke(pen, INK.soft, 1.2);
      glow(pen, lamp, 5 + post / 2, [116, 224, 165], 0.65 + 0.3 * Math.sin(4 * clockS));
      pen.beginPath();
      circle(pen, lamp, 1.2 + post / 16);
      fill(pen, "#e6fff1");
    }
  }
}

export function paintGround(pen: Pen, lens: Lens, edge: Edge, world: World): void {
  const palette = paletteOf(world);
  const rimM = edge.closed ? [...edge.pointsM, ...edge.pointsM.slice(0, 1)] : edge.pointsM;
  pen.save();
  below(pen, lens, edge, 0);
  fill(pen, rgba(palette.soil));
  pen.clip();
  paintLayers(pen, lens, thinned(edge, lens), palette, world.radius_m);
  paintStones(pen, lens, palette);
  paintRoundness(pen, lens, palette, world.radius_m);
  trace(pen, lens, rimM);
  stroke(pen, rgba(mixed(palette.soil, palette.rim, 0.5), 0.45), 7);
  pen.restore();
  stroke(pen, rgba(palette.rim), 1.5);
  for (const steepM of edge.steepM) {
    trace(pen, lens, steepM);
    stroke(pen, TOO_STEEP, 2);
  }
  for (const padM of edge.padsM) {
    trace(pen, lens, padM);
    stroke(pen, "rgb(116 224 165 / 0.2)", 9);
    stroke(pen, INK.good, 3);
  }
}
