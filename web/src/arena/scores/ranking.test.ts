import { expect, test } from "vitest";
import { teamRgb } from "../teams";
import { layoutFor, placesGained, ranking } from "./ranking";

test("equal scores share a rank, and the next rank is skipped", () => {
  const placings = ranking([5, 9, -3, 9]).map(({ team, rank }) => [team, rank]);
  expect(placings).toEqual([
    [1, 1],
    [3, 1],
    [0, 3],
    [2, 4],
  ]);
});

test("places are gained and lost, but not among teams that were level", () => {
  expect(placesGained([30, 20, 10], [30, 20, 40])).toEqual([-1, -1, 2]);
  expect(placesGained([0, 0, 0], [30, 20, 40])).toEqual([0, 0, 0]);
  expect(placesGained([6, 6, 6, 0], [9, 8, 6, 7])).toEqual([0, 0, -1, 1]);
});

test("every team has a row, no page is empty, and 30 teams fit one page", () => {
  expect(layoutFor(30)).toEqual({ columns: 2, rows: 15, pages: 1 });
  for (let teams = 1; teams <= 400; teams++) {
    const { columns, rows, pages } = layoutFor(teams);
    expect(columns * rows * pages).toBeGreaterThanOrEqual(teams);
    expect(columns * rows * (pages - 1)).toBeLessThan(teams);
    expect(rows).toBeLessThanOrEqual(16);
  }
});

test("no two of 30 teams have nearly the same colour", () => {
  for (let a = 0; a < 30; a++) {
    for (let b = 0; b < a; b++) {
      const apart = Math.hypot(...teamRgb(a).map((value, at) => value - (teamRgb(b)[at] ?? 0)));
      expect(apart, `${a} and ${b}`).toBeGreaterThan(30);
    }
  }
});
