/** Changes to a map file. Each gives a new one, which need not be valid. */

import type { Point } from "../../canvas/point";
import { type BlindZone, type Landmark, type MapFile, PAD_SIDE_M, type Pad } from "../protocol";

/** A thing on the map, by the names that the engine's messages use. */
export type Handle = { list: "pads" | "objects"; index: number } | { list: "blind_zone" };
export type Thing = Pad | Landmark | BlindZone;
export type Change = Partial<Pad & Landmark & BlindZone>;
export type Kind = "pad" | Landmark["kind"] | "zone";

const LANDMARKS: Record<
  Landmark["kind"],
  Pick<Landmark, "width_m" | "length_m" | "height_m" | "colour">
> = {
  building: { width_m: 24, length_m: 40, height_m: 24, colour: [204, 190, 170] },
  tower: { width_m: 8, height_m: 90, colour: [205, 60, 50] },
  light: { width_m: 8, height_m: 80, colour: [255, 60, 220] },
};
const ZONE_RADIUS_M = 1500;

export function thingOf(map: MapFile, handle: Handle): Thing | undefined {
  return handle.list === "blind_zone" ? map.blind_zone : map[handle.list][handle.index];
}

export function nameOf(map: MapFile, handle: Handle): string {
  if (handle.list === "blind_zone") return "Blind zone";
  const kind = handle.list === "pads" ? "pad" : (map.objects[handle.index]?.kind ?? "object");
  return `${kind} ${handle.index}`;
}

export const spotAt = ([x, y]: Point) => ({ x_m: Math.round(x), y_m: Math.round(y) });

export function added(map: MapFile, kind: Kind, place: Point): [MapFile, Handle] {
  const spot = spotAt(place);
  if (kind === "zone") {
    const blind_zone = { ...spot, radius_m: map.blind_zone?.radius_m ?? ZONE_RADIUS_M };
    return [{ ...map, blind_zone }, { list: "blind_zone" }];
  }
  if (kind === "pad") {
    const pads = [...map.pads, { ...spot, z_m: 0, fuel: false }];
    return [
      { ...map, pads },
      { list: "pads", index: map.pads.length },
    ];
  }
  const objects = [...map.objects, { kind, ...spot, z_m: 0, heading_deg: 0, ...LANDMARKS[kind] }];
  return [
    { ...map, objects },
    { list: "objects", index: map.objects.length },
  ];
}

export function changed(map: MapFile, handle: Handle, change: Change): MapFile {
  if (handle.list === "blind_zone")
    return { ...map, blind_zone: map.blind_zone && { ...map.blind_zone, ...change } };
  const list = map[handle.list].map((thing, index) =>
    index === handle.index ? { ...thing, ...change } : thing,
  );
  return { ...map, [handle.list]: list };
}

export function removed(map: MapFile, handle: Handle): MapFile {
  if (handle.list === "blind_zone") return { ...map, blind_zone: undefined };
  return { ...map, [handle.list]: map[handle.list].filter((_, index) => index !== handle.index) };
}

export function radiusM(thing: Thing): number {
  if ("radius_m" in thing) return thing.radius_m;
  return ("kind" in thing ? Math.max(thing.width_m, thing.length_m ?? 0) : PAD_SIDE_M) / 2;
}

/** The nearest thing within reach. The zone is held by its rim or its middle, so that what is in it can be reached. */
export function handleAt(map: MapFile, [x, y]: Point, reachM: number): Handle | null {
  let best: { handle: Handle | null; distanceM: number } = { handle: null, distanceM: Infinity };
  for (const list of ["pads", "objects"] as const) {
    map[list].forEach((thing, index) => {
      const distanceM = Math.hypot(thing.x_m - x, thing.y_m - y);
      if (distanceM < Math.min(Math.max(reachM, radiusM(thing)), best.distanceM))
        best = { handle: { list, index }, distanceM };
    });
  }
  const zone = map.blind_zone;
  if (best.handle || !zone) return best.handle;
  const outM = Math.hypot(zone.x_m - x, zone.y_m - y);
  return outM < 3 * reachM || Math.abs(outM - zone.radius_m) < reachM
    ? { list: "blind_zone" }
    : null;
}

/** The things that one of the engine's messages names, and the message in the editor's words. */
export function faultOf(map: MapFile, message: string): { text: string; handles: Handle[] } {
  const handles: Handle[] = /\bblind_zone\b/.test(message) ? [{ list: "blind_zone" }] : [];
  const text = message.replace(/\b(pads|objects)\[(\d+)\](\.?)/g, (_, list, index, dot) => {
    handles.push({ list, index: Number(index) });
    return nameOf(map, { list, index: Number(index) }) + (dot ? ": " : "");
  });
  return { text, handles };
}

/** As the engine writes it: a pad or an object a line. */
export function textOf(map: MapFile): string {
  const entries = Object.entries(map).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const isList = Array.isArray(value) && value.length > 0;
    const text = isList
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  "${key}": ${text}`;
  });
  return `{\n${entries.join(",\n")}\n}\n`;
}
