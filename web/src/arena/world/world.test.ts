import { expect, test } from "vitest";
import type { PastFrame, Trace } from "../protocol";
import { readBlock } from "./block";
import { Heights } from "./heights";
import type { Land } from "./land";
import { blend, Playout, type Pose } from "./playout";
import { trailOf } from "./traces";
import { World } from "./world";

const pose = (x: number, change: Partial<Pose> = {}): Pose => ({
  craft: 0,
  at: [x, 0, 0],
  headingDeg: 0,
  pitchDeg: 0,
  rollDeg: 0,
  status: "flying",
  loaded: false,
  ...change,
});

/** Two triangles over the cells from 4 to 8 each way, of the plane z = 2x + y. */
function tiltedBlock(): ArrayBuffer {
  const offsets = [0, 0, 4, 0, 4, 4, 0, 4];
  const parts = [
    Uint32Array.of(1, 4, 2, 4, 4),
    Float32Array.of(10, 10, 0),
    Float32Array.of(120, 200, 240, 160),
    Uint16Array.of(0, 1, 2, 0, 2, 3),
    Uint8Array.from(offsets),
  ];
  return Uint8Array.from(parts.flatMap(({ buffer }) => [...new Uint8Array(buffer)])).buffer;
}

test("a block's bytes give its vertices, and heights anywhere on it", () => {
  const block = readBlock(tiltedBlock());
  expect([...block.placesM.slice(6, 9)]).toEqual([80, 80, 240]);
  const heights = new Heights([9, 9], 80);
  heights.take(block);
  for (const [x, y] of [
    [40, 40],
    [47, 71],
    [73, 42],
    [60, 60],
  ] as const) {
    expect(heights.at(x, y)).toBeCloseTo(2 * x + y, 3);
  }
  expect(heights.at(500, 60)).toBeCloseTo(220, 2);
  expect(() => readBlock(new ArrayBuffer(40))).toThrow("not a mesh block");
});

test.each([
  { ticksEach: 1, framesASecond: 60 },
  { ticksEach: 1, framesASecond: 144 },
  { ticksEach: 25, framesASecond: 60 },
])("updates that are up to 40 ms late move a craft evenly: %o", ({ ticksEach, framesASecond }) => {
  const playout = new Playout();
  const arrivalS = (update: number) => 100 + update / 10 + 0.04 * ((update * 0.618) % 1);
  const speeds: number[] = [];
  let [next, last] = [0, 0];
  for (let frame = 0; frame < 10 * framesASecond; frame++) {
    const nowS = 100 + frame / framesASecond;
    for (; arrivalS(next) <= nowS; next++)
      playout.hear(next * ticksEach, [pose(next)], arrivalS(next));
    const x = playout.at(nowS)[0]?.at[0] ?? 0;
    if (nowS > 103) speeds.push((x - last) * framesASecond);
    last = x;
  }
  expect(Math.min(...speeds)).toBeGreaterThan(9);
  expect(Math.max(...speeds)).toBeLessThan(11);
  expect(next - 1 - last).toBeLessThan(2.5);
});

test("a pause shows the last state, and a restart the earlier one", () => {
  const playout = new Playout();
  for (let tick = 0; tick <= 20; tick++) playout.hear(tick, [pose(tick)], tick / 10);
  expect(playout.at(5)[0]?.at[0]).toBe(20);
  playout.hear(12, [pose(12)], 6);
  expect(playout.at(6)[0]?.at[0]).toBe(12);
});

test("a craft turns the short way through north, and a wreck does not glide to its pad", () => {
  expect(blend(pose(0, { headingDeg: 350 }), pose(0, { headingDeg: 10 }), 0.25)?.headingDeg).toBe(
    355,
  );
  expect(blend(pose(0, { status: "crashed" }), pose(900), 0.5)?.at[0]).toBe(0);
});

test("a trail breaks at a crash and in the blind zone", () => {
  const traces: (Trace | null)[] = [
    [1, 0, 0, 0, 1],
    [2, 0, 0, 0, 3],
    [3, 0, 0, 0, 0],
    null,
    [5, 0, 0, 0, 2],
  ];
  const frames = traces.map((trace, tick): PastFrame => ({ tick, scores: [], craft: [trace] }));
  expect(trailOf(frames, 0).map(([x]) => x)).toEqual([1, 2, NaN, 3, NaN, 5]);
});

test("a pad's deck hides what is behind it, and not what is beside or above it", () => {
  const land = { heights: new Heights([9, 9], 8000) } as Land;
  const pads = [{ x_m: 100, y_m: 100, z_m: 500, fuel: false }];
  const world = new World(land, { format: 1, seed: 1, water_m: 0, pads, objects: [] });
  const sees = (y: number, z: number) => world.isInSight([70, 100, 506], [1070, y, z]);
  expect([sees(100, 306), sees(900, 306), sees(100, 450)]).toEqual([false, true, true]);
});
