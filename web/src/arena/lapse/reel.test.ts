import { expect, test } from "vitest";
import { Reel } from "./reel";

const reel = new Reel(
  [0, 20, 40].map((tick) => ({
    tick,
    scores: [tick, -1],
    craft: [[10 * tick, 0, 0, 90, 2], null],
  })),
);

test("a moment lies between frames, and has only the past behind it", () => {
  const { poses, behind } = reel.at(25);
  expect(poses).toMatchObject([{ at: [250, 0, 0], loaded: true }, null]);
  expect(behind.map(({ tick }) => tick)).toEqual([0, 20]);
  expect(reel.at(99).poses[0]?.at[0]).toBe(400);
  expect(new Reel([]).at(5).poses).toEqual([]);
});

test("a score holds until the frame that changes it", () => {
  expect(reel.scoreLines(5)).toEqual([
    [0, 0, 20, 20, 40],
    [-1, -1, -1, -1, -1],
  ]);
});

test("a reel ends on the scores of now, and never goes back", () => {
  const teams = [77, -1].map((score) => ({ score, deliveries: 0, crashes: 0 }));
  const now = { phase: "finished", notice: null, teams, craft: [], news: [] } as const;
  const finalScores = (tick: number) => reel.upTo({ ...now, tick }).frames.at(-1)?.scores;
  expect(finalScores(47)).toEqual([77, -1]);
  expect(finalScores(30)).toEqual([40, -1]);
});

test("the trails of a day-long contest are minutes long, not hours", () => {
  const frames = Array.from({ length: 601 }, (_, at) => ({
    tick: 1440 * at,
    scores: [],
    craft: [null],
  }));
  expect(new Reel(frames).at(432_000).behind.map(({ tick }) => tick)).toEqual([
    429_120, 430_560, 432_000,
  ]);
});
