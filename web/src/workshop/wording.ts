import { el } from "../design/dom";
import { fixed, sentence } from "../design/format";
import type { Fault } from "./engine/types";

/** About four figures, whatever its size. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return "–";
  if (size !== 0 && (size < 1e-3 || size >= 1e8)) return value.toExponential(2).replace(/^-/, "−");
  return fixed(value, size >= 1000 || size === 0 ? 0 : size >= 100 ? 1 : size >= 1 ? 2 : 3);
}

export function amount(value: number, unit: string): string {
  return unit && Number.isFinite(value) ? `${figure(value)}\u00a0${unit}` : figure(value);
}

export function counted(count: number, noun: string): string {
  return `${fixed(count, 0)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as "Line 4, 12.3 s into the flight: the throttle is not a number". */
export function faultText({ message, line, time_s }: Fault): string {
  const where = [
    ...(line === null ? [] : [`line ${line}`]),
    ...(time_s === null ? [] : [`${fixed(time_s, 1)} s into the flight`]),
  ];
  return sentence(where.length > 0 ? `${where.join(", ")}: ${message}` : message);
}

/** Text with code in backticks. */
export function prose(text: string): (Node | string)[] {
  return text.split("`").map((part, place) => (place % 2 ? el("code", {}, part) : part));
}

export function paragraphs(text: string): HTMLElement[] {
  return text.split(/\n\s*\n/).map((paragraph) => el("p", {}, ...prose(paragraph)));
}
