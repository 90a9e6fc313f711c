import { MathUtils, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import type { Vector, World } from "../../engine/types";
import { BRIGHT_STARS } from "./catalogue";
import { celestial, TO_BODY, TO_GALAXY } from "./stars";
import { type Daylight, POLE, placeSun } from "./sun";

const SPIN_RAD_S = 7.1e-5;
const LANDING_S = 5000;
const SITE: Vector = [2e6, -2e6, 1e6];

function elevationDeg(daylight: Daylight, startM: Vector, placeM: Vector, timeS: number): number {
  const par = { site_m: SITE, outcome: { time_s: LANDING_S } };
  const sun = placeSun({ start_m: startM, spin_rad_s: SPIN_RAD_S, par } as World, daylight);
  sun.applyAxisAngle(POLE, -SPIN_RAD_S * timeS);
  return 90 - MathUtils.radToDeg(sun.angleTo(new Vector3(...placeM)));
}

function star(name: string): Vector3 {
  const found = BRIGHT_STARS.find((each) => each.name === name);
  if (!found) throw new Error(`no star is called ${name}`);
  return celestial(found.ascensionDeg, found.declinationDeg);
}

describe("the Sun", () => {
  test("is low and rising over the site at a sunrise landing, and sinking at a sunset one", () => {
    const at = (daylight: Daylight, timeS: number) => elevationDeg(daylight, SITE, SITE, timeS);
    expect(at("sunrise", LANDING_S)).toBeCloseTo(6);
    expect(at("sunrise", LANDING_S + 60)).toBeGreaterThan(6);
    expect(at("sunset", LANDING_S)).toBeCloseTo(6);
    expect(at("sunset", LANDING_S + 60)).toBeLessThan(6);
  });

  test("lights a distant start by day, as well as the site", () => {
    const start: Vector = [-2e6, -3e6, 0];
    expect(elevationDeg("morning", start, SITE, LANDING_S)).toBeCloseTo(22);
    expect(elevationDeg("morning", start, start, 0)).toBeGreaterThan(10);
  });
});

describe("the stars", () => {
  test("are over a hundred, all with numbers", () => {
    expect(BRIGHT_STARS.length).toBeGreaterThan(100);
    for (const { ascensionDeg, declinationDeg, magnitude, colour } of BRIGHT_STARS) {
      expect(ascensionDeg + declinationDeg + magnitude + colour).not.toBeNaN();
    }
  });

  test("have their known places", () => {
    const { radToDeg } = MathUtils;
    expect(radToDeg(star("Dubhe").angleTo(star("Merak")))).toBeCloseTo(5.4, 1);
    // Deneb is 9 degrees from the pole of Mars, and 2 degrees from the Galaxy's plane.
    expect(radToDeg(star("Deneb").applyMatrix4(TO_BODY.mars).angleTo(POLE))).toBeCloseTo(9, 0);
    expect(radToDeg(star("Deneb").applyMatrix4(TO_GALAXY).angleTo(POLE))).toBeCloseTo(88, 0);
  });
});
