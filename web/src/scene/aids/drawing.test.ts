import { PerspectiveCamera, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { groundAlong, isHidden } from "../ground/sight";
import type { Planet } from "../vista";
import { firstAhead, lastBehind } from "./join";
import { Lens } from "./lens";
import { Pen } from "./pen";

const RADIUS_M = 3_386_000;
const at = (x: number, y: number, z: number) => new Vector3(x, y, z);

/** Looks down -z from far out, with a right angle from top to bottom: 400 pixels to the radian. */
function lensAt(eyeM: Vector3): Lens {
  const lens = new Lens();
  lens.follow(new PerspectiveCamera(90), eyeM, 1000, 800);
  return lens;
}

function drawn(...offsetsM: Vector3[]) {
  const eyeM = at(RADIUS_M, 0.3 * RADIUS_M, 0);
  const pieces: { from: Vector3; to: Vector3; startsAt: number }[] = [];
  const pen = new Pen(lensAt(eyeM), {
    piece: (from, to, startsAt) => pieces.push({ from: from.clone(), to: to.clone(), startsAt }),
  });
  for (const [i, offsetM] of offsetsM.entries()) pen[i ? "lineTo" : "moveTo"](offsetM.add(eyeM));
  return pieces;
}

describe("the pen", () => {
  test("keeps a millimetre a planet's radius from the origin", () => {
    const [piece] = drawn(at(0.001, 0, -4), at(1, 1, -4));
    expect(piece?.from.x).toBeCloseTo(0.1, 5);
    expect(piece?.to.toArray()).toEqual([100, -100, 0.25].map((n) => expect.closeTo(n, 5)));
  });

  test("cuts a line that passes the camera at the picture's edge, on the side that it leaves", () => {
    const [piece, ...more] = drawn(at(0, -1, -10), at(0, -1, 1e6), at(5, -1, 2e6));
    expect(more).toEqual([]);
    expect(piece?.to.y).toBeCloseTo(408, 3);
    expect(1 / (piece?.to.z ?? 0)).toBeCloseTo(400 / 408, 3);
  });

  test("merges specks, and counts pixels for the dashes", () => {
    const pieces = drawn(...Array.from({ length: 101 }, (_, i) => at(0.7 * i, 0, -400)));
    expect(pieces.length).toBe(33);
    for (const { from, startsAt } of pieces) expect(startsAt).toBeCloseTo(from.x, 5);
  });
});

describe("a path is joined ahead of the lander", () => {
  const path = Array.from({ length: 200 }, (_, i) => [100 * i, 0, 0]).flat();

  test.each([
    ["a little behind its start", at(-30, 0, 0), 1],
    ["some points along it", at(350, 0, 0), 4],
    ["to one side, at a shallow angle", at(350, 20, 0), 9],
    ["past its end", at(1e6, 0, 0), 199],
  ])("when that is %s", (_, landerM, first) => {
    expect(firstAhead(path, landerM)).toBe(first);
  });
});

test("an orbit is closed at the lander, unless it falls short or has decayed", () => {
  const orbit = (degrees: number, sinkM = 0) =>
    Array.from({ length: degrees / 2 + 1 }, (_, i) =>
      at(RADIUS_M - sinkM * i, 0, 0)
        .applyAxisAngle(at(0, 0, 1), ((2 * i - 0.3) * Math.PI) / 180)
        .toArray(),
    ).flat();
  const orbits = [orbit(380), orbit(360), orbit(340), orbit(380, 500)];
  expect(orbits.map((path) => lastBehind(path, at(RADIUS_M, 0, 0)))).toEqual([
    179,
    179,
    null,
    null,
  ]);
});

describe("lines of sight", () => {
  /** A sphere with a ridge 500 m high, 10 km along y from the x axis. */
  const planet: Planet = {
    radiusM: RADIUS_M,
    groundRadiusM: ({ y }) => RADIUS_M + Math.max(500 - Math.abs(y - 10_000), 0),
  };

  test("meet a sphere where geometry says, from far out", () => {
    const hitM = groundAlong(at(5 * RADIUS_M, 0, 0.6 * RADIUS_M), at(-1, 0, 0), planet);
    expect(hitM?.distanceTo(at(0.8 * RADIUS_M, 0, 0.6 * RADIUS_M))).toBeLessThan(0.001);
  });

  test("stop at the near side of a ridge, and find nothing over it", () => {
    const level = at(0, 1, 0);
    expect(groundAlong(at(RADIUS_M + 100, 0, 0), level, planet)?.y).toBeCloseTo(9613.6, 0);
    expect(groundAlong(at(RADIUS_M + 600, 0, 0), level, planet)).toBeNull();
  });

  test("are blocked by the planet, and not by the ground that a site is on", () => {
    const eyeM = at(2 * RADIUS_M, 0, 0);
    const site = (degrees: number) =>
      at(RADIUS_M, 0, 0).applyAxisAngle(at(0, 1, 0), (degrees * Math.PI) / 180);
    const hidden = [0, 58, 64, 180].map((degrees) => isHidden(eyeM, site(degrees), planet));
    expect(hidden).toEqual([false, false, true, true]);
  });

  test("go back through the pixel that they came from", () => {
    const lens = lensAt(at(0, 0, 2 * RADIUS_M));
    const hitM = groundAlong(lens.eyeM, lens.rayThrough(620, 310), planet) ?? at(0, 0, 0);
    const { x, y, z } = lens.toView(hitM);
    expect([500 + x / z, 400 + y / z]).toEqual([expect.closeTo(620, 6), expect.closeTo(310, 6)]);
  });
});
