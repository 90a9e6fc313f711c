import { expect, test } from "vitest";
import type { Aids, Frame, PilotKind } from "../src/engine/types";
import { dot, length } from "../src/engine/vector";
import { scatter } from "../src/scene/scatter";
import { FASTEST_ZOOM, SideCamera } from "../src/side/camera";
import { clearing, letterbox, overlap } from "../src/side/clearing";
import { type Subject, shotOf, subjectOf } from "../src/side/framing";
import { Lens } from "../src/side/lens";
import { Plane } from "../src/side/plane";
import { type Box, gap, holds, minus, type Point, polar, TURN } from "../src/side/point";
import { steepStretches } from "../src/side/profile";
import { started } from "./engine";

const COAST = {
  coast: true,
  hardest_braking: false,
  nearest_landing: false,
  last_burn: false,
  throttle: 1,
};
const FRAME_S = 1 / 30;
const WIDE: Box = { left: 0, top: 0, right: 1600, bottom: 600 };
const TALL: Box = { left: 0, top: 0, right: 390, bottom: 844 };
/** A little over Moonlet's highest peak. */
const PEAKS = 1.3;

/** A flight of the real engine, with the side view's camera on it. */
function watched(name: string, box: Box, set: string[] = [], pilot: PilotKind | null = null) {
  const { host, world, frame: first } = started(name, pilot, set);
  const [plane, camera] = [new Plane(first, world), new SideCamera()];
  const worldRadiusM = world.radius_m * (world.outline ? PEAKS : 1);
  const see = (frame: Frame, aids: Aids | null) => {
    plane.follow(frame);
    const subject = subjectOf(frame, world, aids, plane, worldRadiusM);
    return { frame, aids, subject, lens: camera.update(subject, box, box, 0, FRAME_S) };
  };
  const settled = () => {
    let aids = host.aids(COAST);
    for (let looks = 0; aids?.pending && looks < 2000; looks++) aids = host.aids(COAST);
    return aids;
  };
  const next = (warp = 1) => see(host.run(FRAME_S, warp).current, settled());
  return { host, world, plane, next, start: see(first, settled()) };
}

const velocity = (east: number, up: number) => `start.local_velocity_m_s=[${east},0,${up}]`;

test("from seeded states of every energy, the zoom never jumps and the craft stays in view", () => {
  const kinds = new Set<string>();
  for (let seed = 0; seed < 24; seed++) {
    const [east, up] = polar(34 * scatter(seed, 1), TURN * scatter(seed, 2));
    const box = seed % 2 ? WIDE : TALL;
    const set = [
      velocity(seed % 6 ? east : 0, up),
      `start.altitude_m=${40 + 200 * scatter(seed, 3)}`,
    ];
    const { host, next, start } = watched("moonlet", box, set);
    let last = start;
    for (let count = 0; count < 240; count++) {
      // Burns take it from one kind of path to another.
      if (count === 30) host.input({ hold: seed % 3 ? "retrograde" : "prograde" });
      if (count === 40 || count === 110) host.input({ throttle: count === 40 ? 100 : 0 });
      const now = next(count > 110 ? 5 : 1);
      const zoomed = Math.abs(Math.log(now.lens.pixelsAMetre / last.lens.pixelsAMetre));
      expect(zoomed).toBeLessThanOrEqual(FASTEST_ZOOM * FRAME_S + 1e-9);
      expect(holds(box, now.lens.show(now.subject.craftM), -10)).toBe(true);
      kinds.add(
        now.frame.outcome
          ? "ended"
          : now.subject.fallM
            ? "falls"
            : now.subject.ellipse
              ? "orbits"
              : "escapes",
      );
      last = now;
    }
  }
  expect([...kinds].sort()).toEqual(["ended", "escapes", "falls", "orbits"]);
});

test("the wanted shot itself has no jump as the energy rises through escape", () => {
  const window = { rollRad: 0, shape: [1.5, 1] as Point };
  let lastM: number | null = null;
  for (let speed = 16; speed < 24; speed += 0.02) {
    // Level at 150 m from the centre of a world whose mu is 37,500.
    const energy = speed ** 2 / 2 - 37_500 / 150;
    const majorM = -37_500 / (2 * energy);
    const minorM = Math.sqrt(150 * (2 * majorM - 150));
    const ellipse = { majorM, minorM, centreM: [0, 150 - majorM] as Point, axisRad: -TURN / 4 };
    const subject: Subject = {
      craftM: [0, 150],
      groundM: [0, 100],
      worldRadiusM: 120,
      energy: 2 + (2 * energy) / 375,
      energyHeightM: 100,
      ellipse: energy < 0 ? ellipse : null,
      fallM: null,
      sightsM: [],
      ended: false,
    };
    const { reachM } = shotOf(subject, window);
    expect(Math.abs(Math.log(reachM / (lastM ?? reachM)))).toBeLessThan(0.1);
    expect(reachM).toBeLessThan(1500);
    lastM = reachM;
  }
});

test.each([
  ["wide", WIDE],
  ["tall", TALL],
])("in a %s window the whole orbit shows, large, and the world holds still", (_, box) => {
  const { next, start, plane } = watched("moonlet", box, [velocity(19, 0)]);
  const places = plane.trace(start.aids?.coast?.path_m ?? []).map((at) => start.lens.show(at));
  expect(places.length).toBeGreaterThan(50);
  expect(places.every((place) => holds(box, place))).toBe(true);
  const span = (axis: 0 | 1) =>
    Math.max(...places.map((at) => at[axis])) - Math.min(...places.map((at) => at[axis]));
  expect(Math.max(span(0) / box.right, span(1) / box.bottom)).toBeGreaterThan(0.75);
  for (let count = 0; count < 100; count++) {
    expect(gap(next(50).lens.show([0, 0]), start.lens.show([0, 0]))).toBeLessThan(1);
  }
});

test("a fall shows its path, and ends in a close-up with the ground below", () => {
  const { next, start } = watched("mars-10km", WIDE, [], "predictive");
  expect(start.subject.fallM?.every((place) => holds(WIDE, start.lens.show(place)))).toBe(true);
  expect(10_000 * start.lens.pixelsAMetre).toBeGreaterThan(0.6 * WIDE.bottom);
  let now = start;
  while (!now.frame.outcome) now = next(50);
  for (let count = 0; count < 90; count++) now = next();
  expect(now.lens.pixelsAMetre).toBeGreaterThan(25);
  const [x, y] = minus(now.lens.show([0, 0]), now.lens.show(now.subject.craftM));
  expect(Math.abs(x)).toBeLessThan(0.01 * y);
});

test("the plane holds still in a radial fall, and holds a polar orbit", () => {
  const fall = watched("moon-10km", WIDE);
  const { normal } = fall.plane;
  for (let count = 0; count < 50; count++) fall.next(20);
  expect(dot(fall.plane.normal, normal)).toBeCloseTo(1, 9);

  const polarOrbit = watched("mars-polar", WIDE);
  for (let count = 0; count < 50; count++) {
    const { frame } = polarOrbit.next(5000);
    const offPlane = dot(frame.position_m, polarOrbit.plane.normal) / length(frame.position_m);
    expect(Math.abs(offPlane)).toBeLessThan(1e-9);
    expect(Math.abs(polarOrbit.plane.normal[2])).toBeLessThan(0.01);
  }
});

test("a millimetre on Mars shows as a millimetre, and a pixel leads back to its place", () => {
  const lens = new Lens([2_400_000.25, 2_400_000.5], [400, 300], 100, 0.7, WIDE);
  const placeM: Point = [2_400_001, 2_400_001];
  expect(gap(lens.show(placeM), lens.show([placeM[0] + 0.001, placeM[1]]))).toBeCloseTo(0.1, 5);
  expect(gap(lens.under(lens.show(placeM)), placeM)).toBeLessThan(1e-6);
});

test("a locked shape is centred, and the clear part avoids every panel", () => {
  expect(letterbox(1600, 600, "4:3")).toEqual({ left: 400, top: 0, right: 1200, bottom: 600 });
  expect(letterbox(400, 800, "1:1")).toEqual({ left: 0, top: 200, right: 400, bottom: 600 });
  expect(letterbox(1600, 600, "free")).toEqual(WIDE);
  const panels = [
    { left: 0, top: 0, right: 200, bottom: 400 },
    { left: 700, top: 0, right: 900, bottom: 50 },
    { left: 1400, top: 300, right: 1600, bottom: 600 },
  ];
  const clear = clearing(WIDE, panels);
  expect(clear).toEqual({ left: 200, top: 50, right: 1400, bottom: 600 });
  expect(panels.some((panel) => overlap(panel, clear))).toBe(false);
});

test("a cliff is marked as steep, and level ground is not", () => {
  const rim: Point[] = [
    [10, 100],
    [0, 100],
    [0, 105],
    [-1, 110],
    [-10, 110],
  ];
  expect(steepStretches(rim, 30)).toEqual([rim.slice(1, 4)]);
});
