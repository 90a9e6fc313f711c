/** The model. x is ahead, y to the left and z up, and it fits the game's hull of 12 by 3.43 m. */

import {
  BoxGeometry,
  BufferGeometry,
  CatmullRomCurve3,
  CylinderGeometry,
  Float32BufferAttribute,
  PlaneGeometry,
  TubeGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Place } from "../protocol";

const PARTS = { HULL: 0, PAINTED: 1, METAL: 2, CARGO: 3, MAIN_ROTOR: 4, TAIL_ROTOR: 5 };
const MAIN_RADIUS_M = 5.14;
const TAIL_RADIUS_M = 0.85;
const TAIL_HUB_M = [-5.55, 0.55] as const;
const HALF_HEIGHT_M = 1.715;
const SIDES = 14;

/** What the shaders know of the model. */
export const MODEL_DEFINES = {
  ...Object.fromEntries(
    Object.entries({ ...PARTS, MAIN_RADIUS_M, TAIL_RADIUS_M }).map(([name, value]) => [
      name,
      value.toFixed(2),
    ]),
  ),
  TAIL_HUB_M: `vec2(${TAIL_HUB_M})`,
};

type Section = readonly [x: number, z: number, halfWidth: number, halfHeight: number];

const FUSELAGE: Section[] = [
  [3.45, -0.46, 0, 0],
  [3.3, -0.43, 0.3, 0.22],
  [2.9, -0.34, 0.58, 0.47],
  [2.3, -0.17, 0.81, 0.75],
  [1.6, -0.07, 0.93, 0.89],
  [0.4, -0.05, 0.97, 0.92],
  [-0.8, -0.02, 0.9, 0.87],
  [-1.6, 0.17, 0.62, 0.61],
  [-2.3, 0.37, 0.32, 0.33],
  [-4, 0.48, 0.21, 0.22],
  [-5.8, 0.56, 0.12, 0.13],
  [-6, 0.56, 0, 0],
];
const COWLING: Section[] = [
  [1.35, 0.8, 0, 0],
  [0.9, 0.88, 0.38, 0.24],
  [0.1, 0.95, 0.5, 0.34],
  [-1.1, 0.9, 0.47, 0.34],
  [-1.9, 0.8, 0.24, 0.22],
  [-2, 0.8, 0, 0],
];

/** A skin over sections that are between ellipses and rectangles, from nose to tail. */
function loft(sections: readonly Section[]): BufferGeometry {
  const squared = (value: number) => Math.sign(value) * Math.abs(value) ** 0.8;
  const places: number[] = [];
  const indices: number[] = [];
  sections.forEach(([x, z, halfWidth, halfHeight], ring) => {
    for (let side = 0; side < SIDES; side++) {
      const angle = (2 * Math.PI * side) / SIDES;
      places.push(
        x,
        halfWidth * squared(Math.sin(angle)),
        z + halfHeight * squared(Math.cos(angle)),
      );
      const [a, b] = [ring * SIDES + side, ring * SIDES + ((side + 1) % SIDES)];
      if (ring > 0) indices.push(a, a - SIDES, b, b, a - SIDES, b - SIDES);
    }
  });
  const skin = new BufferGeometry().setIndex(indices);
  skin.setAttribute("position", new Float32BufferAttribute(places, 3));
  skin.computeVertexNormals();
  return skin;
}

function tube(radiusM: number, ...through: Place[]): BufferGeometry {
  const path = new CatmullRomCurve3(through.map((place) => new Vector3(...place)));
  return new TubeGeometry(path, 3 * (through.length - 1), radiusM, 5);
}

function assemble(parts: Partial<Record<keyof typeof PARTS, BufferGeometry[]>>): BufferGeometry {
  const labelled = Object.entries(parts).flatMap(([name, shapes]) =>
    shapes.map((shape) => {
      const part = new Float32Array(shape.getAttribute("position").count);
      part.fill(PARTS[name as keyof typeof PARTS]);
      return shape.deleteAttribute("uv").setAttribute("part", new Float32BufferAttribute(part, 1));
    }),
  );
  return mergeGeometries(labelled);
}

export function airframe(): BufferGeometry {
  const low = 0.07 - HALF_HEIGHT_M;
  const skid = (y: number) =>
    tube(0.07, [-1.4, y, low], [1.4, y, low], [2.1, y, low + 0.03], [2.6, y, low + 0.3]);
  const strut = (x: number) =>
    tube(0.06, [x, -1.2, low], [x, -0.85, -0.92], [x, 0.85, -0.92], [x, 1.2, low]);
  const upright = (top: number, bottom: number, height: number) =>
    new CylinderGeometry(top, bottom, height, 8).rotateX(Math.PI / 2);
  return assemble({
    HULL: [loft(FUSELAGE)],
    PAINTED: [
      loft(COWLING),
      new BoxGeometry(0.5, 0.07, 1.15).rotateY(-0.45).translate(-5.65, 0, 1.08),
      new BoxGeometry(0.4, 0.07, 0.8).rotateY(0.45).translate(-5.6, 0, 0.15),
      new BoxGeometry(0.5, 2.1, 0.06).translate(-3.7, 0, 0.48),
    ],
    METAL: [
      ...[-1.2, 1.2].map(skid),
      ...[-0.7, 1.4].map(strut),
      upright(0.08, 0.13, 0.5).translate(0, 0, 1.42),
      upright(0.2, 0.32, 0.14).translate(0, 0, HALF_HEIGHT_M - 0.03),
      tube(0.13, [-1.7, 0, 0.92], [-2.25, 0, 1.05]),
      tube(0.07, [TAIL_HUB_M[0], 0, TAIL_HUB_M[1]], [TAIL_HUB_M[0], 0.32, TAIL_HUB_M[1]]),
    ],
    CARGO: [new BoxGeometry(1.6, 1.7, 0.66).translate(0.1, 0, -1.28)],
  });
}

/** Two squares, on which a shader paints the blades and their blur. */
export function rotors(): BufferGeometry {
  const square = (radiusM: number) => new PlaneGeometry(2 * radiusM, 2 * radiusM);
  return assemble({
    MAIN_ROTOR: [square(MAIN_RADIUS_M).translate(0, 0, HALF_HEIGHT_M)],
    TAIL_ROTOR: [
      square(TAIL_RADIUS_M)
        .rotateX(Math.PI / 2)
        .translate(TAIL_HUB_M[0], 0.3, TAIL_HUB_M[1]),
    ],
  });
}
