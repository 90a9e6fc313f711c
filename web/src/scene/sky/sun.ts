import { MathUtils, Vector3 } from "three";
import type { World } from "../../engine/types";

export type Daylight = "sunrise" | "morning" | "noon" | "sunset";

/** The Sun's elevation, and its bearing clockwise from north. */
const DAYLIGHT_DEG: Record<Daylight, readonly [number, number]> = {
  sunrise: [6, 90],
  morning: [22, 75],
  noon: [58, 20],
  sunset: [6, 270],
};

export const POLE = new Vector3(0, 0, 1);

/** East of a place. At a pole, where there is no east, it is the limit along longitude 0. */
export function eastOf(up: Vector3, out: Vector3): Vector3 {
  out.crossVectors(POLE, up);
  return out.lengthSq() < 1e-20 ? out.set(0, 1, 0) : out.normalize();
}

/** The Sun's direction in inertial axes, which gives the landing site that light on landing. */
export function placeSun(world: World, daylight: Daylight): Vector3 {
  const start = new Vector3(...world.start_m).normalize();
  const landing = world.par?.outcome.outcome === "time_limit" ? null : world.par;
  const site = new Vector3(...(landing?.site_m ?? world.start_m)).normalize();
  site.applyAxisAngle(POLE, world.spin_rad_s * (landing?.outcome.time_s ?? 0));
  const east = eastOf(site, new Vector3());
  const north = new Vector3().crossVectors(site, east);
  const [elevationDeg, bearingDeg] = DAYLIGHT_DEG[daylight];
  const elevation = MathUtils.degToRad(elevationDeg);
  const towards = (bearing: number) =>
    north
      .clone()
      .applyAxisAngle(site, -bearing)
      .multiplyScalar(Math.cos(elevation))
      .addScaledVector(site, Math.sin(elevation));

  const sun = towards(MathUtils.degToRad(bearingDeg));
  if (daylight === "sunrise" || daylight === "sunset" || sun.dot(start) > 0.2) return sun;
  // Whoever asks for daylight does not want a long approach in the dark: light it from behind.
  return towards(Math.atan2(start.dot(east), start.dot(north)) + 0.5);
}
