/** Small tiling textures for what is finer than a chunk's texels, and for flames and smoke. */

import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { scatter } from "./scatter";

const SIDE = 512;
const wrapped = (x: number, y: number) => (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));

/** Adds round bumps and dents at random, which has none of a lattice noise's rows. */
function addBumps(field: Float32Array, radius: number, height: number, salt: number): void {
  for (let bump = 0; bump < (0.9 * SIDE * SIDE) / (radius * radius); bump++) {
    const [x, y] = [SIDE * scatter(bump, salt), SIDE * scatter(bump, salt + 1)];
    const top = height * (2 * scatter(bump, salt + 2) - 1);
    for (let row = Math.ceil(y - radius); row < y + radius; row++) {
      for (let column = Math.ceil(x - radius); column < x + radius; column++) {
        const inside = 1 - ((column - x) ** 2 + (row - y) ** 2) / (radius * radius);
        const at = wrapped(column, row);
        if (inside > 0) field[at] = (field[at] ?? 0) + top * inside * inside;
      }
    }
  }
}

function bumpy(radii: number[], height: (radius: number) => number, salt: number): Float32Array {
  const field = new Float32Array(SIDE * SIDE);
  for (const radius of radii) addBumps(field, radius, height(radius), salt + 3 * radius);
  return field;
}

/** Slopes in red and green, brightness in blue and clouds in alpha, each about the middle. */
function pack(heights: Float32Array, brightness: Float32Array, clouds?: Float32Array): DataTexture {
  const bytes = new Uint8ClampedArray(4 * SIDE * SIDE);
  const height = (x: number, y: number) => heights[wrapped(x, y)] ?? 0;
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    bytes[4 * at] = 128 + 64 * (height(x + 1, y) - height(x - 1, y));
    bytes[4 * at + 1] = 128 + 64 * (height(x, y + 1) - height(x, y - 1));
    bytes[4 * at + 2] = 128 + 128 * (brightness[at] ?? 0);
    bytes[4 * at + 3] = 128 + 128 * (clouds?.[at] ?? 0);
  }
  const texture = new DataTexture(new Uint8Array(bytes.buffer), SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.needsUpdate = true;
  return texture;
}

export function grainTexture(): DataTexture {
  const heights = bumpy([3, 6, 12], (radius) => 0.22 * radius ** 0.75, 100);
  const brightness = bumpy([2, 5, 13], () => 0.2, 200);
  const clouds = bumpy([7, 15, 30, 60], (radius) => 0.045 * radius ** 0.6, 400);
  return pack(heights, brightness, clouds);
}

export function pebbleTexture(): DataTexture {
  const heights = new Float32Array(SIDE * SIDE);
  const brightness = new Float32Array(SIDE * SIDE);
  for (let pebble = 0; pebble < 1500; pebble++) {
    const [x, y] = [SIDE * scatter(pebble, 1), SIDE * scatter(pebble, 2)];
    const radius = 1.1 + 3.2 * scatter(pebble, 3) ** 7;
    const skew = scatter(pebble, 4) - 0.5;
    const shade = 0.35 - scatter(pebble, 5);
    for (let row = Math.ceil(y - radius); row < y + radius; row++) {
      for (let column = Math.ceil(x - 2 * radius); column < x + 2 * radius; column++) {
        const inside = radius ** 2 - (column - x + skew * (row - y)) ** 2 - (row - y) ** 2;
        if (inside <= 0) continue;
        heights[wrapped(column, row)] = 0.55 * Math.sqrt(inside);
        brightness[wrapped(column, row)] = shade;
      }
    }
  }
  return pack(heights, brightness);
}
