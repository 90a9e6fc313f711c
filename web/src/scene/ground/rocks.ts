import {
  BufferAttribute,
  type BufferGeometry,
  IcosahedronGeometry,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Sphere,
  Vector3,
} from "three";
import { scatter } from "../scatter";
import { type Chunk, VERTICES_A_SIDE } from "./chunk";

const COUNT = 130;
const SHAPE = new IcosahedronGeometry(1, 0).getAttribute("position").array;

/**
 * Stones for a sense of scale, too small to trouble a lander. They sit on the chunk's vertices,
 * which lie exactly on the ground.
 */
export function scatterRocks(chunk: Chunk): BufferGeometry {
  const [, face, , x, y] = chunk.address;
  const seed = Math.floor(2 ** 31 * scatter(x, y + face));
  const places = new Float32Array(4 * COUNT);
  const tints = new Float32Array(4 * COUNT);
  const colour = new Vector3();
  for (let rock = 0; rock < COUNT; rock++) {
    const column = Math.floor(32 * scatter(seed + rock, 1));
    const row = Math.floor(32 * scatter(seed + rock, 2));
    const vertex = 3 * (row * VERTICES_A_SIDE + column);
    places.set(chunk.positionsM.subarray(vertex, vertex + 3), 4 * rock);
    places[4 * rock + 3] = 0.06 + 0.3 * scatter(seed + rock, 3) ** 7;
    chunk.colourAt(column / 32, row / 32, colour).toArray(tints, 4 * rock);
    tints[4 * rock + 3] = scatter(seed + rock, 4);
  }
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(SHAPE, 3));
  geometry.setAttribute("place", new InstancedBufferAttribute(places, 4));
  geometry.setAttribute("tint", new InstancedBufferAttribute(tints, 4));
  geometry.instanceCount = COUNT;
  geometry.boundingSphere = new Sphere(new Vector3(), chunk.radiusM);
  return geometry;
}
