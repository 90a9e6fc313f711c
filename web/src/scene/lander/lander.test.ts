import { Box3, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import type { Frame, Outcome, World } from "../../engine/types";
import { Debris } from "./debris";
import { buildLander } from "./model";
import { Pose } from "./pose";
import { Rigging } from "./rigging";

const RADIUS_M = 3.4e6;
const ended = (outcome: Outcome["outcome"]) => ({ outcome }) as Outcome;
const legs = (height_m: number) => ({ touchdown: { height_m } }) as World;

function frame(height_m: number, changes: Partial<Frame> = {}): Frame {
  const upright: Partial<Frame> = {
    time_s: 10,
    height_m,
    position_m: [0, 0, RADIUS_M + height_m],
    velocity_m_s: [0, 0, -20],
    wind_m_s: [0, 0, 0],
    thrust_direction: [0, 0, 1],
    ground_normal: [0, 0, 1],
    thrust_share: 0.5,
    parachute: "stowed",
    outcome: null,
  };
  return { ...upright, ...changes } as Frame;
}

describe("the lander", () => {
  test.each([0, 0.5, 1, 40])("has its feet %d m below its position, as it is told", (legsM) => {
    const lowestY = buildLander().boxes.reduce((all, box) => all.union(box), new Box3()).min.y;
    const pose = new Pose();
    pose.follow(legs(legsM), frame(100), 0);
    expect(pose.along(lowestY, new Vector3()).z).toBeCloseTo(RADIUS_M + 100 - legsM, 3);
  });

  test("settles onto a slope, with its engine off", () => {
    const pose = new Pose();
    const ground_normal = [0.28, 0, 0.96] as const;
    pose.follow(legs(1), frame(0.9, { ground_normal, outcome: ended("landed") }), 1);
    const up = new Vector3(0, 1, 0).applyQuaternion(pose.attitude);
    expect(up.angleTo(new Vector3(...ground_normal))).toBeCloseTo(0);
    expect(pose.feetM.z).toBeCloseTo(RADIUS_M);
    expect(pose.thrust).toBe(0);
  });

  test("is whole again when a crash is scrubbed back", () => {
    const pose = new Pose();
    pose.follow(legs(1), frame(0, { outcome: ended("crashed") }), 3);
    expect([pose.crashed, pose.afterS]).toEqual([true, 3]);
    pose.follow(legs(1), frame(50, { time_s: 5 }), 0.016);
    expect([pose.crashed, pose.afterS, pose.clockS]).toEqual([false, 0, 5]);
  });

  test("bursts into pieces that start in place and end on the ground", () => {
    const debris = new Debris(buildLander().boxes);
    debris.burst(new Vector3(), ({ x }) => 0.2 * x);
    debris.fly(0, 3.7);
    expect(Math.max(...debris.shifts.map(Math.abs))).toBeLessThan(1e-6);
    for (const { rest } of debris.pieces) expect(Math.abs(rest.y - 0.2 * rest.x)).toBeLessThan(0.5);
  });
});

describe("the parachute", () => {
  const fly = (seconds: number, changes: (timeS: number) => Partial<Frame>) => {
    const [pose, rigging] = [new Pose(), new Rigging()];
    for (let time_s = 0; time_s < seconds; time_s += 0.05) {
      const now = frame(500, { time_s, ...changes(time_s) });
      pose.follow(legs(1), now, 0.05);
      rigging.follow(now, pose);
    }
    return rigging;
  };

  test("fills over a second, and trails downwind", () => {
    const windy = (timeS: number): Partial<Frame> => {
      return { parachute: timeS < 1 ? "stowed" : "open", wind_m_s: [20, 0, 0] };
    };
    expect(fly(1.4, windy).full).toBeLessThan(0.2);
    const { full, direction } = fly(4, windy);
    expect(full).toBe(1);
    expect(direction.angleTo(new Vector3(1, 0, 1))).toBeLessThan(0.2);
  });

  test("tears away when it is lost", () => {
    const tearing = (timeS: number) => ({ parachute: timeS < 2 ? "open" : "lost" }) as const;
    const { torn, rootM } = fly(3, tearing);
    expect(torn).toBe(1);
    expect(rootM.z - RADIUS_M).toBeGreaterThan(508);
    expect(fly(10, tearing).shown).toBe(false);
  });
});
