import { distance, fixed, sentence, spaced } from "../../design/format";
import type { Outcome, World } from "../../engine/types";
import { hasSlopes } from "../conditions";

export const HEADLINES: Record<Outcome["outcome"], string> = {
  landed: "Landed",
  crashed: "Crashed",
  collided: "Collided",
  in_orbit: "In orbit",
  time_limit: "Out of time",
  unstable: "The simulation became unstable",
  pilot_failed: "The pilot failed",
  stopped: "Stopped in flight",
};

export interface Check {
  label: string;
  value: string;
  limit: string;
  passed: boolean;
}

/** Each touchdown limit that applies, beside what was flown. Empty if nothing touched down. */
export function checksOf(outcome: Outcome, world: World): Check[] {
  if (outcome.outcome !== "landed" && outcome.outcome !== "crashed") return [];
  const { touchdown } = world;
  const rows: [string, number, number | null, string][] = [
    ["Descent rate", outcome.descent_rate_m_s, touchdown.max_descent_rate_m_s, " m/s"],
    ["Ground speed", outcome.ground_speed_m_s, touchdown.max_ground_speed_m_s, " m/s"],
    ["Tilt", outcome.tilt_deg, touchdown.max_tilt_deg, "°"],
    ["Slope", outcome.slope_deg, hasSlopes(world) ? touchdown.max_slope_deg : null, "°"],
  ];
  return rows.flatMap(([label, value, limit, unit]) => {
    if (limit === null) return [];
    // A near miss needs more digits, or it would read as the limit itself.
    const digits = Math.abs(value - limit) < 0.1 ? 3 : 1;
    return {
      label,
      value: fixed(value, digits) + unit,
      limit: limit + unit,
      passed: value <= limit,
    };
  });
}

export function isSuccess({ outcome }: Outcome): boolean {
  return outcome === "landed" || outcome === "in_orbit";
}

/** How far from the target it came down, if it did and there was one. */
export function missOf({ outcome, miss_m }: Outcome): string | null {
  if (miss_m === null || (outcome !== "landed" && outcome !== "crashed")) return null;
  return spaced(miss_m < 10 ? [fixed(miss_m, 2), "m"] : distance(miss_m));
}

/** Further from the target than this, the autopilot made another landing, not a rival one. */
const ELSEWHERE_M = 500;

/** How far off the autopilot lands, if it does not go for the target. */
export function parMissOf({ par }: World): string | null {
  return par && (par.outcome.miss_m ?? 0) > ELSEWHERE_M ? missOf(par.outcome) : null;
}

/** The cause of a failure, or how a landing compares with the autopilot's. */
export function remarkOn(outcome: Outcome, world: World, assisted: boolean): string {
  const { par } = world;
  if (outcome.outcome !== "landed")
    return `${sentence(outcome.reason).replace(/ (?=k?m\b)/g, "\u00a0")}.`;
  if (outcome.digest === par?.outcome.digest) return "The autopilot flew this one. Your turn?";
  if (par?.outcome.outcome !== "landed") return "Down in one piece.";
  const isOnTarget = outcome.miss_m !== null && outcome.miss_m <= ELSEWHERE_M;
  if (isOnTarget && parMissOf(world)) return `Down ${missOf(outcome)} from the target.`;
  const more = outcome.fuel_used_kg - par.outcome.fuel_used_kg;
  const how = assisted ? "With help" : "By hand";
  if (Math.abs(more) < 0.05) return `${how}, on as little fuel as the autopilot.`;
  return `${how}, on ${fixed(Math.abs(more), 1)} kg ${more > 0 ? "more" : "less"} fuel than the autopilot.`;
}
