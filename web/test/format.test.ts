import { expect, test } from "vitest";
import { clock, distance, fixed, speed } from "../src/design/format";
import { traceOf } from "../src/flight/screens/plot";

test("numbers are grouped, and zero has no sign", () => {
  expect(fixed(1234567.891, 2)).toBe("1,234,567.89");
  expect(fixed(-0.04, 1)).toBe("0.0");
  expect(speed(-3.25)[0]).toMatch(/^−3\.[23]$/);
});

test("distances change unit with size", () => {
  expect([12.34, 1500, 45_600, 17e6].map((metres) => distance(metres).join(" "))).toEqual([
    "12.3 m",
    "1,500 m",
    "45.6 km",
    "17,000 km",
  ]);
});

test("the clock never shows sixty seconds", () => {
  expect([0, 59.99, 187.4, 3723].map(clock)).toEqual(["0:00.0", "0:59.9", "3:07.4", "1:02:03"]);
});

test("a plot of nothing, or of a constant zero, is still a path", () => {
  expect(traceOf([], [], 0)[0]).toBe("M0 0");
  expect(traceOf([0, 1], [0, 0], 1)[0]).toBe("M0.0 100.0L1000.0 100.0");
});
