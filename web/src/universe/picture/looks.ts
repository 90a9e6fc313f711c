import { scatter } from "../../scene/scatter";
import type { Rgb } from "../../side/paint/pen";
import type { Member } from "../engine/types";

/** How a body is painted. Colours are linear, from 0 to 1. */
export interface Look {
  dark: Rgb;
  pale: Rgb;
  air?: Rgb;
  /** From 0 for blotches to 1 for belts. */
  bands?: number;
  hasRings?: boolean;
  isEarth?: boolean;
}

const KNOWN: Record<string, Look> = {
  mercury: { dark: [0.11, 0.1, 0.09], pale: [0.33, 0.3, 0.26] },
  venus: { dark: [0.66, 0.52, 0.3], pale: [0.9, 0.8, 0.58], air: [0.4, 0.34, 0.2], bands: 0.4 },
  earth: { dark: [0, 0, 0], pale: [0.16, 0.4, 0.95], air: [0.1, 0.28, 0.8], isEarth: true },
  moon: { dark: [0.1, 0.1, 0.1], pale: [0.3, 0.29, 0.28] },
  mars: { dark: [0.25, 0.1, 0.05], pale: [0.6, 0.22, 0.08], air: [0.1, 0.07, 0.06] },
  jupiter: { dark: [0.33, 0.15, 0.07], pale: [0.8, 0.68, 0.52], air: [0.05, 0.06, 0.08], bands: 1 },
  saturn: { dark: [0.5, 0.36, 0.18], pale: [0.8, 0.66, 0.4], bands: 1, hasRings: true },
  uranus: { dark: [0.33, 0.58, 0.64], pale: [0.42, 0.68, 0.72], air: [0.1, 0.2, 0.25], bands: 1 },
  neptune: { dark: [0.1, 0.24, 0.6], pale: [0.2, 0.4, 0.78], air: [0.06, 0.14, 0.3], bands: 1 },
  pluto: { dark: [0.16, 0.07, 0.04], pale: [0.68, 0.55, 0.42] },
};
const ROCKY: Look[] = [
  { dark: [0.14, 0.08, 0.05], pale: [0.55, 0.36, 0.2], air: [0.12, 0.1, 0.1] },
  { dark: [0.02, 0.08, 0.2], pale: [0.3, 0.5, 0.42], air: [0.1, 0.25, 0.6] },
  { dark: [0.22, 0.3, 0.4], pale: [0.55, 0.68, 0.88] },
  { dark: [0.1, 0.08, 0.09], pale: [0.48, 0.28, 0.34] },
];
const GIANTS: Look[] = [
  { dark: [0.3, 0.1, 0.07], pale: [0.78, 0.52, 0.34], air: [0.1, 0.07, 0.06], bands: 1 },
  { dark: [0.06, 0.22, 0.32], pale: [0.36, 0.66, 0.66], air: [0.06, 0.16, 0.22], bands: 1 },
  { dark: [0.36, 0.3, 0.2], pale: [0.78, 0.72, 0.55], bands: 1, hasRings: true },
  { dark: [0.16, 0.12, 0.36], pale: [0.55, 0.5, 0.8], air: [0.1, 0.1, 0.25], bands: 1 },
];
const GIANT_M = 1.6e7;
const SUN_MU_M3_S2 = 1.327e20;
/** Each colour is for stars of up to so many Suns. */
const STARS: [suns: number, colour: Rgb][] = [
  [0.5, [1, 0.4, 0.18]],
  [0.85, [1, 0.58, 0.27]],
  [1.2, [1, 0.76, 0.42]],
  [1.8, [0.95, 0.9, 0.8]],
  [3.5, [0.62, 0.76, 1]],
];

/** Names that differ only in their last letter get different looks. */
function numberOf(name: string): number {
  return [...name].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 65_536, 0);
}

/** A number from 0 to 1 that goes with a name. */
export const seedOf = (name: string): number => scatter(numberOf(name), 1);

export function starColour(muM3S2: number): Rgb {
  return STARS.find(([suns]) => muM3S2 <= suns * SUN_MU_M3_S2)?.[1] ?? [0.45, 0.62, 1];
}

export function lookOf({ name, is_star, mu_m3_s2, radius_m }: Member): Look {
  const star = { dark: starColour(mu_m3_s2), pale: starColour(mu_m3_s2) };
  const looks = radius_m > GIANT_M ? GIANTS : ROCKY;
  const known = Object.hasOwn(KNOWN, name.toLowerCase()) ? KNOWN[name.toLowerCase()] : undefined;
  return is_star ? star : (known ?? looks[numberOf(name) % looks.length] ?? star);
}

/** The same hue, bright enough for a dot or a line, from 0 to 255. */
export function inkOf([red, green, blue]: Rgb): Rgb {
  const ink = (part: number) => 245 * (part / Math.max(red, green, blue)) ** 0.65;
  return [ink(red), ink(green), ink(blue)];
}
