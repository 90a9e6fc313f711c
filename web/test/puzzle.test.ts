import { expect, test } from "vitest";
import { Viewport } from "../src/canvas/viewport";
import { readLevel } from "../src/puzzle/engine/referee";
import { bled, contoursOf } from "../src/puzzle/modes/contours";
import { type Draft, textOf, withPointMoved } from "../src/puzzle/modes/draft";
import { asFinallyPlaced } from "../src/puzzle/modes/mutations";
import { isPuzzleText } from "../src/puzzle/route";
import type { Grid } from "../src/puzzle/types";
import "./engine";

const HILLS = "5\n0 800\n1500 200\n3500 200\n5000 1200\n6999 600\n2500 1500 0 0 500 0 0\n";

function gridOf(at: (x: number, y: number) => number): Grid {
  const values = Float32Array.from({ length: 900 }, (_, n) =>
    at(10 * (n % 30), 10 * Math.floor(n / 30)),
  );
  return { columns: 30, rows: 30, spacing: 10, values };
}

test("the contours of the distance from a point are circles", () => {
  const contours = contoursOf(gridOf(Math.hypot), 100);
  expect(contours.map(({ value }) => value)).toEqual([100, 200, 300, 400]);
  for (const { value, strokes } of contours) {
    for (const place of strokes.flat()) expect(Math.hypot(...place)).toBeCloseTo(value, 0);
  }
});

test("no contour runs along a thin wall, and colour bleeds one cell into the ground", () => {
  expect(
    contoursOf(
      gridOf((x) => (x < 150 ? 10 : 990)),
      100,
    ),
  ).toEqual([]);
  const values = bled(gridOf((x) => (x < 20 ? x : NaN)));
  expect([values[1], values[2], values[3], values[29]]).toEqual([10, 10, NaN, NaN]);
});

test("a drawn point keeps the pad level and the ends at the edges, and snaps", () => {
  const draft: Draft = readLevel(HILLS);
  const lines = (moved: Draft) => textOf(moved).split("\n");
  expect(textOf(draft)).toBe(HILLS);
  expect(lines(withPointMoved(draft, 1, [1400, 350], 20)).slice(2, 4)).toEqual([
    "1400 350",
    "3500 350",
  ]);
  expect(lines(withPointMoved(draft, 0, [300, 900], 20))[1]).toBe("0 900");
  expect(lines(withPointMoved(draft, 3, [5100, 610], 20))[4]).toBe("5100 600");
});

test("zooming keeps the place under the pointer", () => {
  const view = new Viewport([7000, 3000]);
  view.sizePx = [800, 400];
  const [before, scale] = [view.toMap([200, 150]), view.pixelsAMetre];
  view.zoom(5, [200, 150]);
  expect(view.pixelsAMetre).toBeCloseTo(5 * scale);
  expect(view.toPx(before)).toEqual([expect.closeTo(200), expect.closeTo(150)]);
});

test("the puzzle's files are told from the simulator's", () => {
  const utf16 = Buffer.from(`\ufeff${HILLS}`, "utf16le").toString();
  const ours = [HILLS, `# mine\r\n${HILLS}`, utf16, '{"format":1,"kind":"puzzle",'];
  const theirs = ['kind = "pid"', '{"format":1,"pilot":{"kind":"pid"}}', "name = 5\n1 2", ""];
  expect([ours.map(isPuzzleText), theirs.some(isPuzzleText)]).toEqual([
    ours.map(() => true),
    false,
  ]);
});

test("a mutation's box moves with the turns that later ones put in or cut out", () => {
  const placed = asFinallyPlaced([
    { from: 10, to: 14, change: { kind: "tilt", by: 3 } },
    { from: 2, to: 5, change: { kind: "delay" } },
    { from: 16, to: 30, change: { kind: "skip" } },
    { from: 0, to: 1, change: { kind: "skip" } },
  ]);
  expect(placed.map(({ from, to }) => `${from}-${to}`)).toEqual(["12-16", "1-4", "15-29", "0-1"]);
});
