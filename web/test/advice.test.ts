import { describe, expect, test } from "vitest";
import { cueOf } from "../src/aids/cue";
import type { Frame } from "../src/engine/types";
import { ADVICE, type Advice, advise } from "../src/flight/hud/advice";
import { checksOf, remarkOn } from "../src/flight/screens/verdict";
import { started } from "./engine";
import { AT_FIRST, settledAids } from "./predictions";

const FRAME_S = 0.05;

/** Flies by doing only what the coach says, each time `reactionS` late. */
function obey(name: string, reactionS: number, withCue: boolean) {
  const { host, world, frame: first } = started(name);
  const heard = Array<Advice | null>(Math.round(reactionS / FRAME_S)).fill(null);
  let frame: Frame = first;
  let lever = 0;
  while (!frame.outcome) {
    const request = { ...AT_FIRST, throttle: lever / 100 || 1 };
    const cue = withCue ? cueOf(settledAids(host, request), frame, world) : null;
    const said = advise(frame, world, frame.time_s > 2, cue);
    if (cue?.call === "wait") expect([ADVICE.burn, ADVICE.engine]).not.toContain(said);
    heard.push(said);
    const advice = heard.shift();
    if (advice === ADVICE.parachute) host.input("parachute");
    if (advice === ADVICE.drift) host.input({ hold: "retrograde" });
    if (advice === ADVICE.steady) lever = Math.round(frame.hover_throttle * 100);
    if (advice === ADVICE.climbing) lever = 0;
    host.input({ throttle: advice === ADVICE.burn || advice === ADVICE.engine ? 100 : lever });
    frame = host.run(FRAME_S, 1).current;
  }
  return { outcome: frame.outcome, world };
}

const FLIGHTS = [
  ["mars-canyon", 0.2],
  ["mars-canyon", 0.35],
  ["mars-canyon", 0.5],
  ["moon-crater", 0.2],
  ["moon-crater", 0.35],
] as const;

describe.each([
  ["its rule of thumb", false],
  ["the countdown", true],
])("doing what the coach says by %s", (_, withCue) => {
  test.each(FLIGHTS)("lands %s, with reactions of %f s", (name, reactionS) => {
    const { outcome, world } = obey(name, reactionS, withCue);
    expect(outcome.outcome, outcome.reason).toBe("landed");
    expect(checksOf(outcome, world).every(({ passed }) => passed)).toBe(true);
    expect(remarkOn(outcome, world, false)).toMatch(
      /^By hand, on ([\d.]+ kg (more|less)|as little) fuel/,
    );
  });
});

test("a fall is blamed on the descent rate, with its limit", () => {
  const { host, world, frame: first } = started("mars-canyon");
  let frame = first;
  while (!frame.outcome) frame = host.run(0.25, 100).current;
  expect(checksOf(frame.outcome, world)[0]).toMatchObject({
    label: "Descent rate",
    limit: `${world.touchdown.max_descent_rate_m_s} m/s`,
    passed: false,
  });
});

test("a touchdown on a drawn world is judged on its slope too", () => {
  const { host, world, frame: first } = started("moonlet", "predictive");
  let frame = first;
  while (!frame.outcome) frame = host.run(0.25, 100).current;
  expect(checksOf(frame.outcome, world).at(-1)).toMatchObject({ label: "Slope", limit: "30°" });
});

test("the coach says nothing to the autopilot", () => {
  const { frame, world } = started("mars-canyon", "predictive");
  expect(advise(frame, world, false)).toBeNull();
});
