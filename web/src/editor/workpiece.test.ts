import { expect, test } from "vitest";
import "../../test/engine";
import { nearestGround, openDraft, type Pair, tomlOf } from "./draft";
import { History } from "./history";
import { Viewport } from "./viewport";
import { Workpiece } from "./workpiece";

const SQUARE = `base = "moonlet"
vehicle.fuel_kg = 33
dispersions."vehicle.dry_mass_kg" = { factor = [0.9, 1.1] }
outline.points = [[80, -80, 5], [80, 80, 5], [-80, 80, 5], [-80, -80, 5]]`;

const opened = (toml: string | null = SQUARE) =>
  new Workpiece(new History(openDraft(toml)), () => {});

function drag(work: Workpiece, handle: number | "start", ...through: Pair[]): void {
  work.select(handle);
  for (const toM of through) work.move(toM);
}

test("a saved world differs from the opened one only in what was edited", () => {
  const work = opened();
  drag(work, 1, [70.123456, 75]);
  work.rename('A "square"');
  const before = work.draft.base.split("\n");
  const changed = tomlOf(work.draft)
    .split("\n")
    .filter((line, at) => line !== before[at]);
  expect(changed).toEqual([`name = 'A "square"'`, "    { x_m = 70.12, y_m = 75, hardness = 5 },"]);
  expect(openDraft(tomlOf(work.draft)).points).toEqual(work.draft.points);
  expect(tomlOf(opened(null).draft)).toMatch(/\[outline\]\nseed = /);
});

test("other ground is not called Moonlet, and a chosen name stays", () => {
  const work = opened(null);
  const names = [
    () => drag(work, 0, [101, 1]),
    () => work.travel("undo"),
    () => work.grow(7),
    () => work.grow(8),
    () => work.revert(),
    () => work.rename("Ida"),
    () => work.grow(7),
  ].map((edit) => {
    edit();
    return work.draft.name;
  });
  expect(names).toEqual(["My world", "Moonlet", "World 7", "World 8", "Moonlet", "Ida", "Ida"]);
});

test("the share of gentle ground on a square is the tangent of the slope limit", () => {
  expect(opened().survey.gentle_share).toBeCloseTo(Math.tan(Math.PI / 6), 1);
});

test("a drag is one step of undoing, and a new change ends what could be redone", () => {
  const work = opened();
  const first = work.draft;
  drag(work, 0, [81, -80], [82, -80], [83, -80]);
  const second = work.draft;
  drag(work, 0, [90, -80]);
  work.travel("undo");
  expect(work.draft).toBe(second);
  work.travel("undo");
  expect([work.draft, work.history.canUndo]).toEqual([first, false]);
  work.travel("redo");
  work.harden(1);
  expect(work.history.canRedo).toBe(false);
});

test("a shape that cannot be flown is still drawn, with its fault and its orbit", () => {
  const work = opened();
  drag(work, 1, [-120, 0]);
  const { problem, shape, period_s } = work.survey;
  expect(problem?.text).toContain("crosses itself");
  expect(Math.abs((problem?.at_m?.[0] ?? 0) + 80)).toBeLessThan(7);
  expect(shape.ground_m.length).toBeGreaterThan(0);
  expect(period_s).toBeCloseTo(2 * Math.PI * Math.sqrt(150 ** 3 / 37_500), 1);
  expect(() => tomlOf(work.draft)).toThrow("crosses itself");

  work.move([80, -80]);
  expect(work.survey.problem?.points).toEqual([0, 1]);
  expect(nearestGround(work.draft, [0, 0])).toBeNull();
});

test("an orbit that meets a new peak, or starts in it, can be raised clear", () => {
  for (const [peakM, isFlyable] of [
    [[170, 170], true],
    [[0, 190], false],
  ] as const) {
    const work = opened();
    work.insert(2, [40, 80]);
    drag(work, 2, peakM);
    work.harden(5);
    expect(isFlyable ? work.survey.coast_hits : work.survey.problem?.is_start).toBe(true);
    work.raiseOrbit();
    const { problem, coast_hits, coast_m, start_m } = work.survey;
    expect([problem, coast_hits]).toEqual([null, false]);
    for (let at = 0; at < coast_m.length; at += 2) {
      expect(Math.hypot(...coast_m.slice(at, at + 2)) / Math.hypot(...start_m)).toBeCloseTo(1, 2);
    }
  }
});

test("a new pad is as wide as fits, and any pad can become the target", () => {
  const work = opened();
  work.insert(1, [80, 0]);
  work.togglePad();
  expect(work.point?.pad_m).toBe(16);
  work.insert(3, [-74, 80]);
  work.togglePad();
  expect([work.survey.problem, work.survey.target_point]).toEqual([null, 1]);
  work.makeTarget();
  expect(work.placeM(work.survey.target_point ?? "start")).toEqual([-74, 80]);
});

test("the last three points cannot be deleted", () => {
  const work = opened();
  work.select(0);
  for (let times = 0; times < 4; times++) work.deleteSelected();
  expect(work.draft.points).toHaveLength(3);
});

test("zooming keeps the place under the pointer", () => {
  const view = new Viewport(() => {});
  view.resize(390, 500);
  view.fit(150);
  const underM = view.toM([40, 300]);
  view.zoom(3, [40, 300]);
  expect(view.toPx(underM).map(Math.round)).toEqual([40, 300]);
});
