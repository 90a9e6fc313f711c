import { expect } from "vitest";

export const say = (line: string) => process.stdout.write(`${line}\n`);

export function judge(what: string, value: number, most: number, unit: string, digits: number) {
  const [shown, verdict] = [`${value.toFixed(digits)} ${unit}`, value <= most ? "met" : "MISSED"];
  say(`${what.padEnd(44)}${shown.padEnd(12)}${`at most ${most} ${unit}`.padEnd(20)}${verdict}`);
  expect.soft(value, what).toBeLessThanOrEqual(most);
}
