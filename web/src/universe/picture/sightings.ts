import type { Vector3 } from "three";
import type { Atlas } from "../atlas";
import { decades } from "../bearings";
import type { Member } from "../engine/types";
import type { Lens } from "../lens";

/** A body as the eye has it. */
export interface Sighting {
  body: number;
  member: Member;
  /** In the camera's axes. */
  seenM: Vector3;
  radiusPx: number;
}

export function sight(atlas: Atlas, lens: Lens): Sighting[] {
  return atlas.roster.map((member, body) => {
    const seenM = lens.see(atlas.bodyM(body));
    return { body, member, seenM, radiusPx: lens.radiusPx(seenM, member.radius_m) };
  });
}

/** From 0 while the present system is one point of light, to 1 when its bodies can be told apart. */
export function openness(atlas: Atlas, lens: Lens): number {
  return decades((lens.focalPx * atlas.entry.extent_m) / lens.rangeM, 1, 10);
}

/** Whether a ball stands between the eye and a point. Both are in the camera's axes. */
export function hides({ seenM: centreM, member }: Sighting, pointM: Vector3): boolean {
  const rangeM = pointM.length();
  const alongM = centreM.dot(pointM) / rangeM;
  // The eye may be in a valley, below the mean radius.
  const squaredM2 = Math.min(member.radius_m ** 2, 0.999 * centreM.lengthSq());
  return alongM > 0 && alongM < rangeM && centreM.lengthSq() - alongM ** 2 < squaredM2;
}
