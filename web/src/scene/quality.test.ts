import { describe, expect, test } from "vitest";
import { Quality } from "./quality";

/** Runs a device whose frame time depends on the level, and counts the changes of level. */
function run(quality: Quality, seconds: number, frameS: (level: number) => number): number {
  let changes = 0;
  for (let t = 0; t < seconds; t += frameS(quality.level)) {
    const before = quality.level;
    quality.observe(frameS(before));
    if (quality.level !== before) changes++;
  }
  return changes;
}

describe("quality", () => {
  test("falls to the bottom in seconds on a slow device, and rises to the top on a fast one", () => {
    const quality = new Quality();
    run(quality, 3, () => 0.2);
    expect(quality.level).toBe(0);
    run(quality, 90, () => 1 / 60);
    expect(quality.level).toBe(1);
  });

  test("settles on a device that manages only some levels", () => {
    const quality = new Quality();
    const device = (level: number) => (level > 0.5 ? 1 / 30 : 1 / 60);
    run(quality, 120, device);
    expect(run(quality, 120, device)).toBeLessThanOrEqual(4);
  });

  test("recovers on a display that is held to 30 Hz", () => {
    const quality = new Quality();
    run(quality, 60, (level) => (level > 0.5 ? 1 / 15 : 1 / 30));
    expect(quality.level).toBe(0.5);
  });

  test("ignores one long stall, and stays where it is fixed", () => {
    const quality = new Quality();
    const before = quality.level;
    for (const frameS of [0.016, 0.016, 30, 0.016]) quality.observe(frameS);
    expect(quality.level).toBe(before);
    quality.fix(0.9);
    run(quality, 10, () => 0.5);
    expect(quality.level).toBe(0.9);
  });
});
