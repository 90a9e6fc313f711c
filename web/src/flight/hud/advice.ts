import { type Cue, SOON_S } from "../../aids/cue";
import type { Frame, World } from "../../engine/types";
import { isStanding } from "../standing";

export type Level = "plain" | "good" | "warn" | "bad";

/** Words in braces are keys. */
export interface Advice {
  keys: string;
  touch: string;
  level: Level;
}

const tip = (level: Level, keys: string, touch = keys): Advice => ({ level, keys, touch });

export const ADVICE = {
  liftOff: tip("plain", "Hold {Space} to lift off", "Slide the throttle up to lift off"),
  engine: tip(
    "plain",
    "You are falling. Hold {Space} to fire the engine",
    "You are falling. Slide the throttle up to fire the engine",
  ),
  parachute: tip(
    "plain",
    "Open the parachute with {P} to save fuel",
    "Open the parachute to save fuel",
  ),
  drift: tip(
    "plain",
    "Press {2} to lean against your drift, or steer with {W}{A}{S}{D}",
    "Tap Retro to lean against your drift, or use the stick",
  ),
  coast: tip("plain", "Let it fall, and be ready to burn"),
  countdown: tip(
    "plain",
    "Let it fall. Hold {Space} before the countdown ends",
    "Throttle up before the count ends",
  ),
  hurry: tip(
    "plain",
    "A long way down yet. {.} speeds up time",
    "A long way down yet. Speed up time with » above",
  ),
  burn: tip("bad", "Too fast. Hold {Space} to brake", "Too fast. More throttle"),
  climbing: tip(
    "warn",
    "You are climbing. Ease off with {Q}, or cut with {X}",
    "You are climbing. Less throttle",
  ),
  steady: tip(
    "good",
    "Good pace. {F} sets the throttle that holds it",
    "Good pace. The hover mark on the throttle holds it",
  ),
  settling: tip("good", "Nearly there. Touch down with both speeds green"),
  empty: tip("bad", "Out of fuel"),
} as const;

/** The share of the spare thrust that the advice counts on. The rest covers a person's delays. */
const BRAKING_SHARE = 0.55;
/** Close to the ground, it should always be about this far off. */
const FLARE_S = 3;
/** Higher up, air and orbits matter more than this rule of thumb. */
const COACHED_BELOW_M = 3000;
/** Up there, the coach speaks of a burn this long before it. */
const NOTICE_S = 30;

/** A rule of thumb for the gauges and the coach: the descent rate that is still comfortable. */
export function comfortableDescent(frame: Frame, world: World): number {
  const { max_descent_rate_m_s: limit, height_m: legs } = world.touchdown;
  const height = Math.max(frame.height_m - legs, 0);
  const spare = world.surface_gravity_m_s2 * Math.max(1 / frame.hover_throttle - 1, 0);
  const stoppable = Math.sqrt(2 * BRAKING_SHARE * spare * height);
  return 0.8 * limit + (Math.min(stoppable, height / FLARE_S) || 0);
}

export function descentLevel(frame: Frame, world: World, cue: Cue | null): Level {
  const rate = frame.descent_rate_m_s;
  if (frame.height_m > COACHED_BELOW_M) return "plain";
  if (rate <= world.touchdown.max_descent_rate_m_s) return rate < -0.5 ? "plain" : "good";
  if (cue?.call === "wait") return cue.inS < SOON_S ? "warn" : "plain";
  if (cue?.call === "burn" || cue?.call === "too_late") return "bad";
  const comfortable = comfortableDescent(frame, world);
  if (rate <= comfortable) return "plain";
  return rate > 1.25 * comfortable || frame.outcome ? "bad" : "warn";
}

/** For what matters only at touchdown, and so grows more urgent as the ground nears. */
export function limitLevel(value: number, limit: number, frame: Frame): Level {
  if (frame.height_m > 300) return "plain";
  if (value <= limit) return "good";
  return frame.height_m > 25 ? "warn" : "bad";
}

/**
 * What a newcomer should do now. `hasBurned` is whether they have found the engine.
 * A `cue` is a prediction, so it overrules the rule of thumb.
 */
export function advise(
  frame: Frame,
  world: World,
  hasBurned: boolean,
  cue: Cue | null = null,
): Advice | null {
  if (frame.outcome || frame.autopilot) return null;
  if (frame.fuel_kg <= 0) return ADVICE.empty;
  if (isStanding(frame, world)) return ADVICE.liftOff;
  const { descent_rate_m_s: rate, height_m: height } = frame;
  const limits = world.touchdown;
  const canOpen =
    frame.parachute === "stowed" && frame.parachute_safe && frame.density_kg_m3 > 1e-3;
  if (cue?.call === "burn" || cue?.call === "too_late") return ADVICE.burn;
  const waitS = cue?.call === "wait" ? cue.inS : null;
  if (height > COACHED_BELOW_M) {
    if (canOpen && rate > 0) return ADVICE.parachute;
    if (waitS !== null && waitS < NOTICE_S) return ADVICE.countdown;
    return frame.time_s < 20 ? ADVICE.hurry : null;
  }
  const comfortable = comfortableDescent(frame, world);
  if (waitS === null && rate > comfortable) return ADVICE.burn;
  if (!hasBurned && frame.time_s < 7) return waitS === null ? ADVICE.engine : ADVICE.countdown;
  if (rate < -1 && frame.throttle >= frame.hover_throttle * 0.9) return ADVICE.climbing;
  if (canOpen && height > 300) return ADVICE.parachute;
  if (frame.ground_speed_m_s > limits.max_ground_speed_m_s && frame.hold === "up") {
    return ADVICE.drift;
  }
  if (waitS !== null) return ADVICE.countdown;
  if (height > 40) return !cue && rate < 0.7 * comfortable ? ADVICE.coast : null;
  const isHeld = Math.abs(frame.throttle - frame.hover_throttle) < 0.03;
  return isHeld ? ADVICE.settling : ADVICE.steady;
}
