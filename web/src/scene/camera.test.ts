import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { type CameraMode, CameraRig, type Subject } from "./camera";
import type { Planet } from "./vista";

const RADIUS_M = 3.4e6;
const SUN = new Vector3(0.6, 0, 0.8);
const MODES: CameraMode[] = ["chase", "free", "top"];
const smooth: Planet = { radiusM: RADIUS_M, groundRadiusM: () => RADIUS_M };

function subject(middleM: Vector3, velocity = new Vector3()): Subject {
  const heightM = middleM.length() - RADIUS_M;
  return { middleM, velocity, heightM, canopyM: new Vector3(), canopy: 0, crashed: false };
}

describe("the camera", () => {
  test.each(MODES)("crosses a pole without a jolt in %s mode", (mode) => {
    const rig = new CameraRig();
    rig.mode = mode;
    for (let x = -200; x <= 200; x += 5) {
      const before = rig.attitude.clone();
      const over = subject(new Vector3(x, 0, RADIUS_M + 2000), new Vector3(300, 0, 0));
      rig.update(over, smooth, SUN, 1, 1 / 60);
      if (x > -200) expect(rig.attitude.angleTo(before)).toBeLessThan(1e-3);
      expect(rig.headingRad).not.toBeNaN();
    }
  });

  test("stays above the walls of a pit, however it is turned", () => {
    const groundRadiusM = ({ y, z }: Vector3) => RADIUS_M + Math.min(Math.hypot(y, z), 300);
    const rig = new CameraRig();
    for (let step = 0; step < 200; step++) {
      rig.orbit(0.3, -0.05);
      rig.zoom(1.03);
      const resting = subject(new Vector3(RADIUS_M + 1.5, 0, 0));
      rig.update(resting, { radiusM: RADIUS_M, groundRadiusM }, SUN, 1, 0.1);
      expect(rig.eyeM.length() - groundRadiusM(rig.eyeM)).toBeGreaterThan(0.5);
    }
  });

  test.each(MODES)("has a level horizon, and its heading leads up the screen in %s", (mode) => {
    const rig = new CameraRig();
    rig.mode = mode;
    rig.orbit(1, 0);
    rig.update(subject(new Vector3(RADIUS_M + 50, 0, 0)), smooth, SUN, 1, 0.1);
    // At latitude and longitude 0, east is y and north is z.
    const right = new Vector3(1, 0, 0).applyQuaternion(rig.attitude);
    expect(right.x).toBeCloseTo(0, 6);
    expect(right.y).toBeCloseTo(Math.cos(rig.headingRad), 6);
    expect(right.z).toBeCloseTo(-Math.sin(rig.headingRad), 6);
  });

  test("zooms from a few metres out to the whole planet", () => {
    const rig = new CameraRig();
    const resting = subject(new Vector3(RADIUS_M + 1.5, 0, 0));
    const after = (factor: number) => {
      rig.zoom(factor);
      rig.update(resting, smooth, SUN, 1, 10);
      return rig.eyeM.distanceTo(resting.middleM);
    };
    expect(after(1e-9)).toBeLessThan(6);
    expect(after(Number.NaN)).toBeLessThan(6);
    expect(after(1e12)).toBeGreaterThan(4 * RADIUS_M);
    const offCentreRad = Math.PI - rig.gaze.angleTo(rig.eyeM);
    expect(offCentreRad + Math.asin(RADIUS_M / rig.eyeM.length())).toBeLessThan(0.35);
  });
});
