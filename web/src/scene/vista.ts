import { Vector3 } from "three";
import { eastOf } from "./sky/sun";

export interface Planet {
  radiusM: number;
  /** From the centre to the ground, in the direction of a point. */
  groundRadiusM(pointM: Vector3): number;
}

const BEARINGS = 24;
const RANGES_M = [1e3, 2e3, 4e3, 8e3, 14e3, 22e3, 35e3];

/** The slope, as seen from a point, of the highest ground along a level direction. */
function skyline(fromM: Vector3, level: Vector3, planet: Planet): number {
  const slopes = RANGES_M.map((rangeM) => {
    const pointM = fromM.clone().addScaledVector(level, rangeM);
    return (planet.groundRadiusM(pointM) - pointM.length()) / rangeM;
  });
  return Math.max(...slopes);
}

/** The level direction with the best view: well lit, and with some sky above the hills. */
export function bestVista(fromM: Vector3, sun: Vector3, planet: Planet): Vector3 {
  const up = fromM.clone().normalize();
  const east = eastOf(up, new Vector3());
  const sunward = sun.clone().projectOnPlane(up);
  // Into a low Sun, for its glow; across a higher one, for relief and a lit lander.
  const [idealRad, weight] = Math.abs(sun.dot(up)) < 0.17 ? [0.3, 1] : [1.9, 0.06];
  const options = Array.from({ length: BEARINGS }, (_, i) => {
    const level = east.clone().applyAxisAngle(up, (2 * Math.PI * i) / BEARINGS);
    const blocked = Math.max(skyline(fromM, level, planet) - 0.04, 0);
    return { level, cost: blocked + weight * Math.abs(level.angleTo(sunward) - idealRad) };
  });
  return options.reduce((best, option) => (option.cost < best.cost ? option : best)).level;
}
