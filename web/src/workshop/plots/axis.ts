import type { Point } from "../../canvas/point";
import { fixed } from "../../design/format";

export interface Axis {
  range: Point;
  /** Spreads out the values near zero, where a landing is decided. */
  isStretched?: boolean;
  isWhole?: boolean;
}

export interface Tick {
  value: number;
  label: string;
}

/** Beyond this, a range's width would overflow. */
const LARGEST = 1e300;

/** A range that holds all the finite values, and is never empty. */
export function rangeOf(lists: Iterable<Iterable<number | null>>, margin = 0): Point {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (value === null || !Number.isFinite(value)) continue;
      low = Math.min(low, Math.max(value, -LARGEST));
      high = Math.max(high, Math.min(value, LARGEST));
    }
  }
  if (low > high) return [0, 1];
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (size < 1e-12) return [0, 1];
  const room = high - low > 1e-6 * size ? margin * (high - low) : 0.1 * size;
  return [low - room, high + room];
}

/** Where a value is along an axis, from 0 to 1. */
export function scaleOf({ range: [low, high], isStretched }: Axis): (value: number) => number {
  if (!isStretched) return (value) => (value - low) / (high - low);
  const [from, to] = [Math.asinh(low), Math.asinh(high)];
  return (value) => (Math.asinh(value) - from) / (to - from);
}

function labelOf(value: number, step: number): string {
  const size = Math.abs(value);
  if (size < step / 2) return "0";
  if (size >= 1e9 || step < 1e-5) {
    const digits = Math.floor(Math.log10(size) + 1e-9) - Math.floor(Math.log10(step) + 1e-9);
    return value.toExponential(digits).replace(/^-/, "−").replace("+", "");
  }
  const [unit, suffix] =
    step >= 1e6 ? [1e6, "M"] : step >= 1000 && size >= 1000 ? [1000, "k"] : [1, ""];
  return fixed(value / unit, Math.max(-Math.floor(Math.log10(step / unit) + 1e-9), 0)) + suffix;
}

/** Round values, at least about `1 / most` of the axis apart. */
export function ticksOf(axis: Axis, most: number): Tick[] {
  const [low, high] = axis.range;
  if (axis.isStretched) {
    const powers = Array.from({ length: 10 }, (_, power) => 10 ** power);
    const values = [0, ...powers, ...powers.map((power) => -power)];
    const shown = values.filter((value) => value >= low && value <= high);
    return shown.map((value) => ({ value, label: labelOf(value, Math.abs(value) || 1) }));
  }
  const least = Math.max((high - low) / Math.max(most, 1), axis.isWhole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = ([1, 2, 5].find((digit) => digit * power >= least) ?? 10) * power;
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  const values = Array.from({ length }, (_, count) => (first + count) * step);
  return values.map((value) => ({ value, label: labelOf(value, step) }));
}

/** The place in a rising list of the last value that is at most `value`, or else 0. */
export function placeIn(rising: readonly number[], value: number): number {
  let [low, high] = [0, rising.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((rising[middle] ?? Infinity) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
