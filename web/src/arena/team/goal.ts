import { levelDistance } from "../bearings";
import type { Job, Observation, Place } from "../protocol";
import type { World } from "../world/world";

/** With less than this, a fuel pad comes before anything else. It lasts about five minutes. */
export const LOW_FUEL_KG = 9;

export interface Goal {
  at: Place;
  /** Null for a point in the air. */
  pad: number | null;
  purpose: "mission" | "load" | "unload" | "fuel";
}

/** Where to go next, if anywhere. */
export function goalOf(
  { job, mission, fuel_kg, position_m }: Observation,
  world: World,
): Goal | null {
  const onPad = (pad: number, purpose: Goal["purpose"]) => ({
    at: world.padPlace(pad),
    pad,
    purpose,
  });
  if (position_m && fuel_kg < LOW_FUEL_KG) {
    const pumps = world.map.pads.flatMap(({ fuel }, pad) => (fuel ? onPad(pad, "fuel") : []));
    const awayM = ({ at }: Goal) => levelDistance(position_m, at);
    const [nearest] = pumps
      .filter(({ at }) => !world.isBlind(at))
      .sort((a, b) => awayM(a) - awayM(b));
    if (nearest) return nearest;
  }
  if (job) return job.loaded ? onPad(job.to, "unload") : onPad(job.from, "load");
  if (mission?.point_m) return { at: mission.point_m, pad: null, purpose: "mission" };
  return mission?.pad === undefined ? null : onPad(mission.pad, "mission");
}

export interface Prospect {
  job: Job;
  fetchM: number;
  carryM: number;
  /** Whether its route enters the blind zone. */
  isBlind: boolean;
}

/** Shortest first, and those through the blind zone last. */
export function prospects(offers: readonly Job[], from: Place, world: World): Prospect[] {
  const all = offers.map((job) => {
    const [start, end] = [world.padPlace(job.from), world.padPlace(job.to)];
    const isBlind = world.crossesBlindZone(from, start) || world.crossesBlindZone(start, end);
    return { job, fetchM: levelDistance(from, start), carryM: levelDistance(start, end), isBlind };
  });
  return all.sort(
    (a, b) => Number(a.isBlind) - Number(b.isBlind) || a.fetchM + a.carryM - b.fetchM - b.carryM,
  );
}
