import { clamp } from "../../canvas/viewport";
import { between, placeOf } from "../bearings";
import { type Landmark, type MapFile, PAD_SIDE_M, type Place } from "../protocol";
import type { Land } from "./land";

const SIGHT_STEPS = 24;

/** Across and along its heading. */
export function sidesM({ kind, width_m, length_m }: Landmark): [number, number] {
  return [width_m, kind === "building" ? (length_m ?? width_m) : width_m];
}

/** The land, with what stands on it. */
export class World {
  constructor(
    readonly land: Land,
    readonly map: MapFile,
  ) {}

  get sizeM(): number {
    return this.land.contest.size_m;
  }

  padPlace(pad: number): Place {
    return placeOf(this.map.pads[pad] ?? { x_m: 0, y_m: 0 });
  }

  /** The ground or the water. */
  surfaceM(x: number, y: number): number {
    return Math.max(this.land.heights.at(x, y), this.map.water_m);
  }

  /** The highest of the surface there and the landmarks within `marginM`. */
  topM(x: number, y: number, marginM: number): number {
    let topM = this.surfaceM(x, y);
    for (const { x_m, y_m, z_m, width_m, length_m = 0, height_m } of this.map.objects) {
      const reachM = marginM + 0.71 * Math.max(width_m, length_m);
      if ((x_m - x) ** 2 + (y_m - y) ** 2 < reachM ** 2) topM = Math.max(topM, z_m + height_m);
    }
    return topM;
  }

  /** Whether neither the ground nor a pad's deck is in the way. */
  isInSight(from: Place, to: Place): boolean {
    for (let step = 1; step < SIGHT_STEPS; step++) {
      const [x, y, z] = between(from, to, step / SIGHT_STEPS);
      if (z < this.surfaceM(x, y) - 2) return false;
    }
    return !this.map.pads.some(({ x_m, y_m, z_m }) => {
      if (from[2] <= z_m || to[2] >= z_m) return false;
      const [x, y] = between(from, to, (from[2] - z_m) / (from[2] - to[2]));
      return Math.max(Math.abs(x - x_m), Math.abs(y - y_m)) < PAD_SIDE_M / 2;
    });
  }

  isBlind([x, y]: Place): boolean {
    const zone = this.map.blind_zone;
    return zone !== undefined && Math.hypot(x - zone.x_m, y - zone.y_m) < zone.radius_m;
  }

  crossesBlindZone(from: Place, to: Place): boolean {
    const zone = this.map.blind_zone;
    if (!zone) return false;
    const [east, north] = [to[0] - from[0], to[1] - from[1]];
    const along = (zone.x_m - from[0]) * east + (zone.y_m - from[1]) * north;
    return this.isBlind(between(from, to, clamp(along / (east ** 2 + north ** 2 || 1), 0, 1)));
  }
}
