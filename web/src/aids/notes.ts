import { distance, fixed, sentence, spaced, speed } from "../design/format";
import type { Aids, Conic, Frame, Vector, Waypoint, World } from "../engine/types";
import { cross, dot, length } from "../engine/vector";
import { countdown } from "./cue";
import type { AidName } from "./palette";

const WAITING = "Working it out…";
const NONE = "–";

const far = (metres: number) => spaced(distance(metres));
const fast = (metresASecond: number) => spaced(speed(metresASecond));
/** Of the feet, as on the HUD. */
const up = ({ height_m }: Waypoint, { touchdown }: World) =>
  `${far(Math.max(height_m - touchdown.height_m, 0))} up`;

/** Along the ground, from below `from` to a site on it. */
export function groundRangeM(from: Vector, site: Vector): number {
  return length(site) * Math.atan2(length(cross(from, site)), dot(from, site));
}

/** What each aid has found, in a line. */
export const NOTES: Record<AidName, (aids: Aids, frame: Frame, world: World) => string> = {
  coast({ coast, pending, no_last_burn }, frame) {
    if (!coast) return WAITING;
    // Through air, the path is there long before its end has been found.
    const isOpen = pending && no_last_burn?.cause !== "no_impact";
    if (!coast.impact) return isOpen ? "Looking further ahead…" : "No impact ahead";
    const { time_s, speed_m_s } = coast.impact;
    return `Impact in ${countdown(time_s - frame.time_s)}, ${fast(speed_m_s)}`;
  },
  last_burn({ last_burn: burn, no_last_burn: none }, frame, world) {
    if (none?.cause === "too_far") return "Too far ahead";
    if (none?.cause === "no_impact" || none?.cause === "not_needed") return "None needed";
    if (!burn) return none ? sentence(none.reason) : WAITING;
    return `In ${countdown(burn.time_s - frame.time_s)}, ${up(burn, world)}`;
  },
  hardest_braking({ hardest_braking: braking, pending }, _, world) {
    if (!braking) return pending ? WAITING : "Nothing to brake";
    const { speed_m_s } = braking.end;
    if (braking.ending === "hits_ground") return `Hits the ground at ${fast(speed_m_s)}`;
    if (braking.ending === "runs_dry") return `Runs dry at ${fast(speed_m_s)}`;
    if (braking.ending === "time_limit") return "Does not stop in time";
    return `Stops ${up(braking.end, world)}`;
  },
  nearest_landing({ nearest_landing: landing, no_nearest_landing: reason }, frame) {
    if (!landing) return reason ? sentence(reason) : WAITING;
    const away = far(groundRangeM(frame.position_m, landing.end.site_m));
    return `${away} off, throttle ${Math.round(100 * landing.throttle)}%`;
  },
};

function energy(joulesAKg: number): string {
  const size = Math.abs(joulesAKg);
  if (size >= 1e6) return spaced([fixed(joulesAKg / 1e6, 2), "MJ/kg"]);
  if (size >= 1e3) return spaced([fixed(joulesAKg / 1e3, size < 1e5 ? 1 : 0), "kJ/kg"]);
  return spaced([fixed(joulesAKg, 0), "J/kg"]);
}

/** The apsides are altitudes. */
export const ORBIT_FACTS: Record<string, (conic: Conic) => string> = {
  Apoapsis: ({ apoapsis_altitude_m: top }) => (top === null ? "Escaping" : far(top)),
  Periapsis: (conic) => far(conic.periapsis_altitude_m),
  Period: ({ period_s }) => (period_s === null ? NONE : countdown(period_s)),
  Energy: (conic) => energy(conic.energy_j_kg),
};

/** Whether the conic is more than a fall or a hop, so that its figures are worth a glance. */
export function isOrbital(conic: Conic, { radius_m }: World): boolean {
  return conic.periapsis_m > 0.1 * radius_m || (conic.apoapsis_m ?? Infinity) > 1.1 * radius_m;
}

export function deltaVLeft({ delta_v_left_m_s: left }: Aids): string {
  return left === null ? "Unlimited" : fast(left);
}
