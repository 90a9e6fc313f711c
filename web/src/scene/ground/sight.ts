import { Vector3 } from "three";
import type { Planet } from "../vista";

const MOST_STRIDES = 4000;
const HALVINGS = 40;
const SIGHT_SAMPLES = 8;

const point = new Vector3();

/** Where a ray from above the ground first meets it. `direction` is a unit vector. */
export function groundAlong(fromM: Vector3, direction: Vector3, planet: Planet): Vector3 | null {
  const heightAt = (rangeM: number) => {
    point.copy(fromM).addScaledVector(direction, rangeM);
    return point.length() - planet.groundRadiusM(point);
  };
  let [clearM, rangeM] = [0, 0];
  for (let stride = 0; ; stride++) {
    const heightM = heightAt(rangeM);
    if (heightM <= 0) break;
    const hasLeft = heightM > planet.radiusM && point.dot(direction) > 0;
    if (hasLeft || stride === MOST_STRIDES) return null;
    clearM = rangeM;
    // Half the height cannot overshoot any but a cliff; the least stride gets past grazed ground.
    rangeM += Math.max(0.5 * heightM, 0.002 * rangeM, 0.01);
  }
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middleM = (clearM + rangeM) / 2;
    if (heightAt(middleM) > 0) clearM = middleM;
    else rangeM = middleM;
  }
  return point.clone();
}

/** Whether the planet or a large hill stands between two points. It is cheap, and misses small ones. */
export function isHidden(eyeM: Vector3, siteM: Vector3, planet: Planet): boolean {
  for (let sample = 1; sample <= SIGHT_SAMPLES; sample++) {
    // Closer together towards the site, where the line of sight is lowest.
    point.lerpVectors(siteM, eyeM, (sample / (SIGHT_SAMPLES + 1)) ** 3);
    const sunkM = planet.groundRadiusM(point) - point.length();
    if (sunkM > 1 + 0.002 * point.distanceTo(siteM)) return true;
  }
  return false;
}
