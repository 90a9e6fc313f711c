import { clock, fixed, sentence } from "../design/format";
import type { Aids, Frame, World } from "../engine/types";

/** What the last burn asks of a pilot now. */
export type Cue =
  | { call: "wait" | "burn"; inS: number; throttle: number }
  /** `needs_more` is too late only for a burn that is under way at part throttle. */
  | { call: "needs_more" | "too_late"; reason: string };

/** A person needs about this long to act, and the last burn has no margin of its own. */
const REACTION_S = 0.6;
/** From this long before the burn, it has the pilot's attention. */
export const SOON_S = 5;

/** Whether a path lies ahead: in flight, and in the orbit that a flight has ended in. */
export function goesOn({ outcome }: Frame): boolean {
  return !outcome || outcome.outcome === "in_orbit";
}

/** Null where there is nothing to call. `aids` are those that are switched on. */
export function cueOf(aids: Aids | null, frame: Frame, { touchdown }: World): Cue | null {
  if (!aids || frame.outcome) return null;
  // The last burn supposes a coast, which says nothing to someone who is settling under power.
  const isSettling =
    frame.throttle > 0 &&
    frame.descent_rate_m_s <= touchdown.max_descent_rate_m_s &&
    frame.ground_speed_m_s <= touchdown.max_ground_speed_m_s;
  if (isSettling) return null;
  if (aids.last_burn) {
    const inS = Math.max(aids.last_burn.time_s - frame.time_s, 0);
    return { call: inS > REACTION_S ? "wait" : "burn", inS, throttle: aids.last_burn.throttle };
  }
  const none = aids.no_last_burn;
  if (none?.cause !== "too_late" && none?.cause !== "no_fuel") return null;
  const isPartly = frame.throttle > frame.hover_throttle && frame.throttle < 1;
  return { call: isPartly ? "needs_more" : "too_late", reason: sentence(none.reason) };
}

/** Such as 8.4 s, 42 s or 12:05. */
export function countdown(seconds: number): string {
  const left = Math.max(seconds, 0);
  if (left < 100) return `${fixed(left, left < 20 ? 1 : 0)}\u00a0s`;
  return clock(left).replace(/\.\d$/, "");
}
