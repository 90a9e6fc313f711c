/** The lander as one mesh, in metres, with y up and its feet at y = 0. */

import {
  Box3,
  BoxGeometry,
  BufferGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  LatheGeometry,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  Vector3,
} from "three";

export const NOZZLE_M = 0.52;
export const NOZZLE_RADIUS_M = 0.36;
export const TOP_M = 2.95;

/** Colour, metalness, roughness and creasing. */
type Finish = readonly [number, number, number, number];
const GOLD: Finish = [0xe0a040, 1, 0.4, 1];
const SILVER: Finish = [0xd8dadf, 0.9, 0.45, 0.7];
const STEEL: Finish = [0xb9bdc4, 0.8, 0.42, 0];
const WHITE: Finish = [0xcfcdc8, 0, 0.48, 0.04];
const BLACK: Finish = [0x26262a, 0.2, 0.6, 0.25];
const NIOBIUM: Finish = [0x5d5560, 0.9, 0.48, 0];
const CELLS: Finish = [0x1a2f6e, 0.55, 0.33, 0];
const ORANGE: Finish = [0xe2561b, 0, 0.55, 0];

type Part = readonly [BufferGeometry, Finish];
type Point = readonly [number, number, number];

function strut(from: Point, to: Point, radius: number, upTo = 1): BufferGeometry {
  const along = new Vector3(...to).sub(new Vector3(...from)).multiplyScalar(upTo);
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.clone().normalize());
  return new CylinderGeometry(radius, radius, along.length(), 8)
    .translate(0, along.length() / 2, 0)
    .applyQuaternion(turn)
    .translate(...from);
}

/** Turns an outline, given as radius and height by turns, about the y axis. */
function lathe(outline: number[], sides = 24): BufferGeometry {
  const points = Array.from({ length: outline.length / 2 }, (_, i) =>
    new Vector2().fromArray(outline, 2 * i),
  );
  return new LatheGeometry(points, sides);
}

/** An eight-sided drum with flat faces. */
function drum(below: number, above: number, from: number, to: number): BufferGeometry {
  const geometry = new CylinderGeometry(above, below, to - from, 8).toNonIndexed();
  geometry.computeVertexNormals();
  return geometry.rotateY(Math.PI / 8).translate(0, (from + to) / 2, 0);
}

const box = (size: Point, at: Point) => new BoxGeometry(...size).translate(...at);
const hoop = (radius: number, tube: number, y: number) =>
  new TorusGeometry(radius, tube, 6, 24).rotateX(Math.PI / 2).translate(0, y, 0);

function leg(): Part[] {
  const hip: Point = [1.0, 1.72, 0];
  const foot: Point = [2.0, 0.12, 0];
  const knee: Point = [1.68, 0.63, 0];
  return [
    [strut(hip, foot, 0.038), STEEL],
    [strut(hip, foot, 0.07, 0.7), GOLD],
    [strut([0.85, 1.02, 0.42], knee, 0.028), BLACK],
    [strut([0.85, 1.02, -0.42], knee, 0.028), BLACK],
    [new SphereGeometry(0.09, 10, 6).translate(...knee), STEEL],
    [box([0.2, 0.2, 0.2], hip), STEEL],
    [lathe([0, 0, 0.22, 0, 0.32, 0.09, 0.3, 0.1, 0.08, 0.11, 0, 0.19]).translate(2, 0, 0), GOLD],
  ];
}

function tank(): Part[] {
  return [
    [new SphereGeometry(0.43, 24, 16).translate(1.12, 1.36, 0), WHITE],
    [hoop(0.43, 0.022, 1.36).translate(1.12, 0, 0), BLACK],
    [strut([1.12, 1.7, 0], [1.02, 1.9, 0], 0.04), STEEL],
    [strut([1.12, 0.95, 0], [0.3, 0.98, 0], 0.025), STEEL],
  ];
}

function thrusters(): Part[] {
  const bell = () => lathe([0.018, 0.06, 0.035, 0.13, 0.05, 0.21], 10);
  return [
    [strut([0.6, 2.3, 0], [1.08, 2.2, 0], 0.022), STEEL],
    [strut([0.9, 1.88, 0], [1.08, 2.2, 0], 0.022), STEEL],
    [box([0.13, 0.13, 0.13], [1.1, 2.2, 0]), BLACK],
    ...[0, 1, -1].map((turns): Part => {
      return [
        bell()
          .rotateX((turns * Math.PI) / 2)
          .translate(1.1, 2.2, 0),
        NIOBIUM,
      ];
    }),
  ];
}

function panel(): Part[] {
  const cells = [0, 1, 2, 3, 4, 5].map((i): Part => {
    return [box([0.27, 0.03, 0.35], [0.2 + 0.295 * (i >> 1), 0.008, i % 2 ? 0.19 : -0.19]), CELLS];
  });
  const parts: Part[] = [[box([0.95, 0.03, 0.8], [0.49, 0, 0]), STEEL], ...cells];
  for (const [geometry] of parts) geometry.rotateZ(0.16).translate(1.02, 1.9, 0);
  return parts;
}

function dish(): Part[] {
  const feed: Point = [0, 0.36, 0];
  const parts: Part[] = [
    [lathe([0, 0, 0.14, 0.012, 0.27, 0.05, 0.4, 0.12]), WHITE],
    [new SphereGeometry(0.04, 8, 6).translate(...feed), GOLD],
    ...[0, 1, 2].map((i): Part => [strut([0.37, 0.1, 0], feed, 0.009).rotateY(2.1 * i), STEEL]),
  ];
  for (const [geometry] of parts) geometry.rotateZ(-0.75).translate(0.85, 2.85, 0);
  return [...parts, [strut([0.55, 2.3, 0], [0.85, 2.85, 0], 0.028), STEEL]];
}

function turned(parts: Part[], eighths: number): Part[] {
  for (const [geometry] of parts) geometry.rotateY((eighths * Math.PI) / 4);
  return parts;
}

/** The pieces that a crash scatters. The first is the body. */
function pieces(): Part[][] {
  const bell = [NOZZLE_RADIUS_M, NOZZLE_M, 0.33, 0.66, 0.26, 0.82, 0.15, 0.96, 0.12, 1.05];
  return [
    [
      [drum(1.05, 1.05, 1.05, 1.8), GOLD],
      [drum(0.6, 1.07, 0.92, 1.06), BLACK],
      [drum(1.1, 1.1, 1.8, 1.87), STEEL],
    ],
    [
      [drum(0.8, 0.8, 1.87, 2.05), BLACK],
      [drum(0.84, 0.84, 2.05, 2.25), WHITE],
      [drum(0.84, 0.8, 2.25, 2.33), ORANGE],
      [drum(0.8, 0.48, 2.33, 2.68), WHITE],
      [box([0.06, 0.12, 0.3], [0.77, 2.15, 0]), CELLS],
      [box([0.06, 0.12, 0.3], [-0.77, 2.15, 0]), CELLS],
      [strut([-0.45, 2.4, 0.35], [-0.5, 3.5, 0.4], 0.011), STEEL],
    ],
    [
      [lathe([0.33, 2.68, 0.33, 2.85, 0.27, 2.93, 0, TOP_M]), SILVER],
      [hoop(0.34, 0.025, 2.72), BLACK],
    ],
    [
      [lathe(bell), NIOBIUM],
      [hoop(NOZZLE_RADIUS_M, 0.016, NOZZLE_M), STEEL],
      [hoop(0.29, 0.014, 0.76), STEEL],
    ],
    turned(dish(), 2),
    ...[0, 4].map((eighths) => turned(panel(), eighths)),
    ...[1, 3, 5, 7].flatMap((eighths) => [turned(leg(), eighths), turned(thrusters(), eighths)]),
    ...[0, 2, 4, 6].map((eighths) => turned(tank(), eighths)),
    // Scraps of foil, which lie hidden in the body until it bursts.
    ...Array.from({ length: 20 }, (_, i): Part[] => {
      const scrap = new CylinderGeometry(0.14 + 0.012 * i, 0.08, 0.07, 3 + (i % 3));
      return [[scrap.translate(0.5, 1.4, 0).rotateY(2.4 * i), i % 3 ? GOLD : BLACK]];
    }),
  ];
}

/** The mesh, with the attributes of hull.vert, and the box of each piece. */
export function buildLander(): { geometry: BufferGeometry; boxes: Box3[] } {
  const columns = { position: [], normal: [], paint: [], finish: [] } as Record<string, number[]>;
  const boxes = pieces().map((parts, piece) => {
    const bounds = new Box3();
    for (const [shape, [colour, ...finish]] of parts) {
      const { position, normal } = (shape.index ? shape.toNonIndexed() : shape).attributes;
      if (!position || !normal) continue;
      const paint = new Color(colour);
      for (let i = 0; i < position.count; i++) {
        bounds.expandByPoint(new Vector3().fromBufferAttribute(position, i));
        columns.paint?.push(...paint);
        columns.finish?.push(...finish, piece);
      }
      columns.position?.push(...position.array);
      columns.normal?.push(...normal.array);
    }
    return bounds;
  });
  const geometry = new BufferGeometry();
  for (const [name, values] of Object.entries(columns)) {
    geometry.setAttribute(name, new Float32BufferAttribute(values, name === "finish" ? 4 : 3));
  }
  return { geometry, boxes };
}
