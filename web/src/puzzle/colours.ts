import { COLOURS as TOKENS } from "../canvas/colours";

/** The page's tokens, and the colours that only this view has. */
export const COLOURS = {
  ...TOKENS,
  violet: "#d3a6ff",
  zenith: "#10141f",
  horizon: "#221c26",
  rock: "#4a2b22",
  bedrock: "#2b1a17",
  crust: "#c9805a",
};

type Rgb = readonly [number, number, number];

/** From bad to good, or from far to near. It brightens all the way, so that it reads in grey. */
const HEAT: readonly [Rgb, ...Rgb[]] = [
  [44, 52, 130],
  [112, 58, 160],
  [190, 72, 134],
  [243, 128, 88],
  [255, 214, 120],
];

export function heatRgb(share: number): Rgb {
  const place = Math.min(Math.max(share, 0), 1) * (HEAT.length - 1);
  const [low = HEAT[0], high = low] = HEAT.slice(Math.floor(place));
  const mix = (channel: 0 | 1 | 2) => low[channel] + (place % 1) * (high[channel] - low[channel]);
  return [mix(0), mix(1), mix(2)];
}

export const heat = (share: number) => `rgb(${heatRgb(share).map(Math.round).join(" ")})`;
export const HEAT_GRADIENT = `linear-gradient(to right, ${HEAT.map((rgb) => `rgb(${rgb.join(" ")})`)})`;
