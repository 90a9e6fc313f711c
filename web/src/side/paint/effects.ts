import type { World } from "../../engine/types";
import { scatter } from "../../scene/scatter";
import type { Lens } from "../lens";
import { angleOf, lerp, minus, type Point, plus, polar, ramp, TURN } from "../point";
import type { Pose } from "../pose";
import { mixed, paletteOf } from "./palette";
import { fill, glow, type Pen, polygon } from "./pen";

// Every speck's place is a function of the clock, so effects need no state and scrub in a replay.

const DUST_BELOW_M = 14;
const PUFFS = 36;
const SHARDS = 34;
const SHARD_COLOURS = ["#e9e7e2", "#e0a63c", "#8b8f9a", "#ff9d57"];

/** Blown along the ground from where the exhaust strikes it. */
export function paintDust(pen: Pen, lens: Lens, pose: Pose, world: World): void {
  const downward = Math.cos(pose.axisRad - pose.groundRad);
  const strength =
    Math.sqrt(pose.thrust) * (1 - ramp(pose.heightM, 1, DUST_BELOW_M)) * ramp(downward, 0.4, 0.8);
  if (!(strength > 0.01)) return;
  const struckM = minus(pose.feetM, polar(pose.heightM / downward, pose.axisRad));
  const { soil, rim } = paletteOf(world);
  const colour = mixed(soil, rim, 0.6);
  glow(pen, lens.show(struckM), 5 * lens.pixelsAMetre, [255, 170, 90], 0.4 * strength);
  for (let puff = 0; puff < PUFFS; puff++) {
    const age = (pose.clockS * (0.8 + 0.7 * scatter(puff, 1)) + scatter(puff, 2)) % 1;
    const wayRad = pose.groundRad + (puff % 2 ? 1 : -1) * (1.55 - 0.3 * scatter(puff, 3));
    const placeM = plus(struckM, polar(0.6 + age * (4 + 7 * scatter(puff, 4)), wayRad));
    const radiusM = 0.4 + 1.6 * age;
    glow(pen, lens.show(placeM), radiusM * lens.pixelsAMetre, colour, 0.5 * strength * (1 - age));
  }
}

/** A flash, a fireball, and shards that fall back and stay. The ground is painted over them. */
export function paintWreck(pen: Pen, lens: Lens, pose: Pose): void {
  if (!pose.crashed) return;
  const { afterS } = pose;
  const scale = Math.max(lens.pixelsAMetre, 6);
  const origin = lens.show(pose.feetM);
  const at = (offsetM: Point) => plus(origin, lens.carry([offsetM[0] * scale, offsetM[1] * scale]));
  const outward = (index: number, salt: number) =>
    pose.groundRad + 2.6 * (scatter(index, salt) - 0.5);

  for (let puff = 0; puff < 14; puff++) {
    const spread = 1 - Math.exp(-2.5 * afterS);
    const centre = at(
      polar(spread * (1 + 4.5 * scatter(puff, 5)) + 0.3 * afterS, outward(puff, 6)),
    );
    const radius = scale * (1 + 2.6 * spread) * (0.6 + 0.6 * scatter(puff, 7));
    glow(pen, centre, 1.3 * radius, [96, 88, 88], 0.5 * Math.exp(-0.5 * afterS));
    glow(
      pen,
      centre,
      radius,
      mixed([255, 236, 170], [255, 90, 20], spread),
      Math.exp(-1.7 * afterS),
    );
  }
  for (let shard = 0; shard < SHARDS; shard++) {
    const flown = Math.min(afterS / (0.9 + 1.8 * scatter(shard, 8)), 1);
    const [riseM, driftM] = polar(
      2 + 8 * scatter(shard, 9) ** 2,
      outward(shard, 10) - pose.groundRad,
    );
    const offsetM = plus(
      polar(4 * riseM * flown * (1 - flown) + 0.1, angleOf(pose.feetM)),
      polar(driftM * flown, pose.groundRad + Math.PI / 2),
    );
    const radius = scale * lerp(0.12, 0.5, scatter(shard, 11) ** 2);
    const spinRad = TURN * (scatter(shard, 12) + 2 * flown);
    polygon(
      pen,
      [0, 2.3, 3.7].map((cornerRad) => plus(at(offsetM), polar(radius, spinRad + cornerRad))),
    );
    fill(pen, SHARD_COLOURS[shard % SHARD_COLOURS.length] ?? "");
  }
  glow(pen, origin, scale * 2.2, [255, 120, 40], 0.45 + 0.1 * Math.sin(9 * afterS));
  glow(pen, origin, scale * 22, [255, 244, 220], Math.exp(-7 * afterS));
}
