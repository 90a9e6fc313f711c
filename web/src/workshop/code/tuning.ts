import type { Parameter } from "../engine/types";

type Range = Pick<Parameter, "low" | "high" | "logarithmic">;

/** Where a value is on its slider, from 0 to 1. */
export function shareOf({ low, high, logarithmic }: Range, value: number): number {
  return logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}

/** The value there, with no more digits than a slider can mean, and never outside the range. */
export function valueAt({ low, high, logarithmic }: Range, share: number): number {
  if (share <= 0 || share >= 1) return share <= 0 ? low : high;
  const exact = logarithmic ? low * (high / low) ** share : low + share * (high - low);
  const step = 10 ** Math.floor(Math.log10(logarithmic ? exact / 100 : (high - low) / 300));
  const rounded = Number((Math.round(exact / step) * step).toPrecision(15));
  return Math.min(Math.max(rounded, low), high);
}

/** As a script has it. A long whole number would overflow Rhai's integers. */
export function literalOf(value: number): string {
  return Math.abs(value) >= 1e15 ? value.toExponential() : String(value);
}

/** Writes one parameter's value, and moves the places of those after it. */
export function retuned(all: readonly Parameter[], place: number, value: number): Parameter[] {
  const { from = 0, to = 0 } = all[place] ?? {};
  const longer = literalOf(value).length - (to - from);
  return all.map((parameter, at) => {
    if (at === place) return { ...parameter, value, to: to + longer };
    if (parameter.from < to) return parameter;
    return { ...parameter, from: parameter.from + longer, to: parameter.to + longer };
  });
}
