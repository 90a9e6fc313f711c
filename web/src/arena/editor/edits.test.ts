import { expect, test } from "vitest";
import type { MapFile } from "../protocol";
import { added, changed, faultOf, handleAt, removed, textOf } from "./edits";

const EMPTY: MapFile = { format: 1, seed: 1, water_m: 0, pads: [], objects: [] };
const [withPad, pad] = added(EMPTY, "pad", [1000.4, 2000]);
const [withTower, tower] = added(withPad, "tower", [1100, 2000]);
const [map, zone] = added(withTower, "zone", [1000, 3000]);

test("a change touches one thing, and leaves the earlier map as it was", () => {
  const next = changed(map, tower, { height_m: 200 });
  expect([next.objects[0]?.height_m, map.objects[0]?.height_m]).toEqual([200, 90]);
  expect(next.pads).toEqual([{ x_m: 1000, y_m: 2000, z_m: 0, fuel: false }]);
  expect([zone, tower, pad].reduce(removed, map)).toEqual(EMPTY);
});

test("the pointer takes the nearest thing, and the zone only by its rim or middle", () => {
  expect(handleAt(map, [1040, 2000], 100)).toEqual(pad);
  expect(handleAt(map, [1060, 2000], 100)).toEqual(tower);
  expect(handleAt(map, [2490, 3000], 50)).toEqual(zone);
  expect(handleAt(map, [1900, 3000], 50)).toBeNull();
});

test("the engine's message points at the things that it names", () => {
  expect(faultOf(map, "objects[0] must stand 10 m clear of pads[0]")).toEqual({
    text: "tower 0 must stand 10 m clear of pad 0",
    handles: [tower, pad],
  });
  expect(faultOf(map, "blind_zone.radius_m is 5").handles).toEqual([zone]);
});

test("the text of a map reads back the same", () => {
  for (const each of [EMPTY, map, removed(map, zone)])
    expect(JSON.parse(textOf(each))).toEqual(each);
});
