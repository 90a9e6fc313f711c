import { fixed } from "../design/format";

export const AU_M = 149_597_870_700;
export const DAY_S = 86_400;
export const YEAR_S = 365.25 * DAY_S;
export const LIGHT_YEAR_M = 299_792_458 * YEAR_S;

/** Each is a size, with its name for one and for several; the smallest comes first. */
type Units = readonly (readonly [size: number, one: string, several?: string])[];

export const LENGTHS: Units = [
  [1e-3, "mm"],
  [1, "m"],
  [1e3, "km"],
  [AU_M, "au"],
  [LIGHT_YEAR_M, "light year", "light years"],
];
const TIMES: Units = [
  [1, "s"],
  [60, "min"],
  [3600, "hour", "hours"],
  [DAY_S, "day", "days"],
  [YEAR_S, "year", "years"],
];
export const MASSES: Units = [
  [1, "kg"],
  [5.9722e24, "Earth", "Earths"],
  [1.8981e27, "Jupiter", "Jupiters"],
  [1.98841e30, "Sun", "Suns"],
];

/** The largest unit of which `value` is at least `least`. */
export function unitFor(value: number, units: Units, least = 1): Units[number] {
  return units.findLast(([size]) => value >= 0.9999 * least * size) ?? units[0] ?? [1, ""];
}

/** To three figures. */
function worded(value: number, [size, one, several = one]: Units[number]): string {
  const count = Number((value / size).toPrecision(3));
  const text = count >= 1e9 || count < 1e-3 ? String(count.toExponential()).replace("+", "") : null;
  const number = count === 0 ? "0" : (text ?? (count >= 1000 ? fixed(count, 0) : String(count)));
  return `${number}\u00a0${count === 1 ? one : several}`;
}

function lengthUnit(metres: number): Units[number] {
  return unitFor(metres, LENGTHS, metres > 1e9 ? 0.1 : 1);
}

export const length = (metres: number): string => worded(metres, lengthUnit(metres));
export const duration = (seconds: number): string => worded(seconds, unitFor(seconds, TIMES));
export const massUnit = (kg: number): Units[number] => unitFor(kg, MASSES, kg < 1e24 ? 1e-3 : 0.1);
export const mass = (kg: number): string => worded(kg, massUnit(kg));

/** The longest of 1, 2 or 5 times a power of ten of some unit that is within `mostM`. */
export function roundLength(mostM: number): number {
  const [size] = lengthUnit(mostM);
  const decade = size * 10 ** Math.floor(Math.log10(mostM / size));
  return decade * ([5, 2].find((each) => each * decade <= mostM) ?? 1);
}
