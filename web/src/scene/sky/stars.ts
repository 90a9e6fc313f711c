import { BufferGeometry, Float32BufferAttribute, MathUtils, Matrix4, Vector3 } from "three";
import type { Body } from "../../engine/types";
import { scatter } from "../scatter";
import { BRIGHT_STARS } from "./catalogue";

const FAINT_STARS = 5000;

/** In Earth's equatorial axes. */
export function celestial(ascensionDeg: number, declinationDeg: number): Vector3 {
  const around = MathUtils.degToRad(ascensionDeg);
  const up = MathUtils.degToRad(declinationDeg);
  const level = Math.cos(up);
  return new Vector3(level * Math.cos(around), level * Math.sin(around), Math.sin(up));
}

/** From equatorial axes to those with this z, and with x as near to `ahead` as may be. */
function axes(pole: Vector3, ahead: Vector3): Matrix4 {
  const y = new Vector3().crossVectors(pole, ahead).normalize();
  return new Matrix4().makeBasis(new Vector3().crossVectors(y, pole), y, pole).transpose();
}

export const TO_GALAXY = axes(celestial(192.86, 27.13), celestial(266.4, -28.94));

/** The poles are the IAU's. The date, which would fix the meridian, is anyone's. */
export const TO_BODY: Record<Body, Matrix4> = {
  mars: axes(celestial(317.68, 52.89), celestial(80, 0)),
  moon: axes(celestial(270, 66.54), celestial(80, 0)),
};

/** The real bright stars, and made-up faint ones that crowd towards the Milky Way. */
export function starGeometry(): BufferGeometry {
  const positions: number[] = [];
  const shines: number[] = [];
  const add = (direction: Vector3, magnitude: number, colour: number) => {
    const warm = MathUtils.clamp((colour + 0.25) / 1.9, 0, 1);
    positions.push(...direction);
    shines.push(Math.min(0.72 + warm, 1), 0.95 - 0.5 * Math.abs(warm - 0.3), 1.1 - 0.62 * warm);
    shines.push(magnitude);
  };
  for (const star of BRIGHT_STARS) {
    add(celestial(star.ascensionDeg, star.declinationDeg), star.magnitude, star.colour);
  }
  const fromGalaxy = TO_GALAXY.clone().transpose();
  for (let star = 0; star < FAINT_STARS; star++) {
    const sine = (2 * scatter(star, 1) - 1) * (star % 2 ? 1 : 0.35 * scatter(star, 2));
    const direction = celestial(360 * scatter(star, 3), MathUtils.radToDeg(Math.asin(sine)));
    // Each magnitude has about three times as many stars as the one before.
    const magnitude = Math.max(6.6 + 2 * Math.log10(scatter(star, 4)), 3);
    add(direction.applyMatrix4(fromGalaxy), magnitude, 1.5 * scatter(star, 5) ** 2 - 0.1);
  }
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("shine", new Float32BufferAttribute(shines, 4));
}
