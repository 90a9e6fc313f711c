import { describe, expect, test } from "vitest";
import type { EngineHost } from "../src/engine/host";
import { interpolate } from "../src/engine/interpolate";
import { LONGEST_FRAME_S, type Tick } from "../src/engine/runner";
import type { Input } from "../src/engine/types";
import { started } from "./engine";

/** By the second of real time. */
const TAPE = new Map<number, Input>([
  [1, { throttle: 80 }],
  [2, { steer: [40, -70] }],
  [4, "parachute"],
  [5, { steer: [0, 0] }],
  [6, { hold: "retrograde" }],
  [9, { throttle: 10 }],
]);

/** `frames` gives the frame times that fill one second of flight. */
function flyTape(frames: (second: number) => number[]): string {
  const { host } = started("mars-canyon");
  for (let second = 0; second < 600; second++) {
    const input = TAPE.get(second);
    if (input) host.input(input);
    for (const frameS of frames(second)) {
      const { outcome } = host.run(frameS, 1).current;
      if (outcome) return outcome.digest;
    }
  }
  throw new Error("The flight did not end.");
}

const steady = (hertz: number, seconds = 1) => Array<number>(hertz * seconds).fill(1 / hertz);

function flyOut(host: EngineHost, warp: number, frameS: number, see = (_: Tick) => {}): string {
  for (;;) {
    const tick = host.run(frameS, warp);
    see(tick);
    if (tick.current.outcome) return tick.current.outcome.digest;
  }
}

describe("one input tape ends in the same state", () => {
  const at60 = flyTape(() => steady(60));

  test.each([30, 144])("at %i Hz as at 60 Hz", (hertz) => {
    expect(flyTape(() => steady(hertz))).toBe(at60);
  });

  test("across a frame that stalls for a minute", () => {
    const stalled = [60, ...steady(60, 1 - LONGEST_FRAME_S)];
    expect(flyTape((second) => (second === 3 ? stalled : steady(60)))).toBe(at60);
  });
});

test.each([30, 60, 120, 144])("ten seconds at %i Hz are ten seconds of flight", (hertz) => {
  const { host } = started("mars-canyon");
  const ticks = steady(hertz, 10).map((frameS) => host.run(frameS, 1));
  expect(ticks.at(-1)?.current.time_s).toBeCloseTo(10, 6);
});

test.each(["mars-canyon", "mars-10km"])("1x and 1000x end %s in the same state", (name) => {
  const [slow, fast] = [1, 1000].map((warp) =>
    flyOut(started(name, "predictive").host, warp, 0.05),
  );
  expect(fast).toBe(slow);
  expect(fast).toBe(started(name).world.par?.outcome.digest);
});

test("10,000x eases off, even on slow frames, and leaves seconds to see the ground come", () => {
  const ticks: Tick[] = [];
  flyOut(started("mars-200km").host, 10_000, LONGEST_FRAME_S, (tick) => ticks.push(tick));
  const inRealTime = ticks.filter(({ warp }) => warp < 1.5);
  expect(inRealTime.length * LONGEST_FRAME_S).toBeGreaterThan(3);
  expect(ticks[0]?.heldBy).toBe("ground");
});

test("a stable orbit is flown at the full warp, unless the computer runs out of time", () => {
  const { host } = started("mars-stationary");
  expect(host.run(0.05, 10_000)).toMatchObject({ warp: 10_000, heldBy: null });
  expect(host.run(0.2, 10_000, 0).heldBy).toBe("computer");
});

test("what is shown moves evenly, though a step lasts many frames", () => {
  const { host } = started("mars-10km");
  host.run(0.2, 1);
  const shown = steady(60, 3).map((frameS) => interpolate(host.run(frameS, 0.1)));
  shown.slice(1).forEach((frame, index) => {
    expect(frame.time_s - (shown[index]?.time_s ?? 0)).toBeCloseTo(0.1 / 60, 6);
    expect(frame.height_m).toBeLessThan(shown[index]?.height_m ?? 0);
  });
});

test("a single step is one step", () => {
  expect(started("mars-canyon").host.step().current.step).toBe(1);
});
