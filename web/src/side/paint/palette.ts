import type { World } from "../../engine/types";
import type { Rgb } from "./pen";

export interface Palette {
  /** The sunlit edge of the ground, the soil just under it, and the rock far below. */
  rim: Rgb;
  soil: Rgb;
  core: Rgb;
  /** Thick air and thin air, or the faint halo of a world that has none. */
  haze: Rgb;
  zenith: Rgb;
}

const MARS: Palette = {
  rim: [255, 205, 160],
  soil: [176, 92, 52],
  core: [38, 16, 16],
  haze: [150, 98, 78],
  zenith: [58, 58, 104],
};
const MOON: Palette = {
  rim: [244, 242, 236],
  soil: [132, 131, 134],
  core: [22, 23, 30],
  haze: [70, 80, 110],
  zenith: [40, 50, 90],
};
const DRAWN: Palette = {
  rim: [226, 236, 255],
  soil: [112, 124, 164],
  core: [22, 22, 44],
  haze: [76, 96, 170],
  zenith: [44, 48, 110],
};

export function paletteOf(world: World): Palette {
  return world.outline ? DRAWN : world.body === "mars" ? MARS : MOON;
}

export function mixed(from: Rgb, to: Rgb, share: number): Rgb {
  const part = (at: 0 | 1 | 2) => from[at] + (to[at] - from[at]) * share;
  return [part(0), part(1), part(2)];
}
