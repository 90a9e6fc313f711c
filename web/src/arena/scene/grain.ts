/** Tiling textures that give the ground and the sky their detail. */

import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  type Texture,
} from "three";
import { scatter } from "../../scene/scatter";

const NOISE_SIDE = 128;
const WOOD_SIDE = 256;
const TREES = 900;

function tiling(bytes: Uint8Array, side: number): Texture {
  return Object.assign(new DataTexture(bytes, side, side), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

export function noise(): Texture {
  const bytes = Uint8Array.from({ length: 4 * NOISE_SIDE ** 2 }, (_, at) => 256 * scatter(at, 0));
  return tiling(bytes, NOISE_SIDE);
}

/** A wood from above. Red is the light on a crown, from the south-west; green is each tree's lot. */
export function crowns(): Texture {
  const bytes = new Uint8Array(4 * WOOD_SIDE ** 2).fill(45);
  const tops = new Float32Array(WOOD_SIDE ** 2);
  const wrap = (texel: number) => (texel + WOOD_SIDE) % WOOD_SIDE;
  for (let tree = 0; tree < TREES; tree++) {
    const [x = 0, y = 0] = [1, 2].map((salt) => Math.floor(WOOD_SIDE * scatter(tree, salt)));
    const [radius, lot] = [4 + Math.floor(5 * scatter(tree, 3)), scatter(tree, 4)];
    for (let north = -radius; north <= radius; north++) {
      for (let east = -radius; east <= radius; east++) {
        const up = Math.sqrt(radius ** 2 - east ** 2 - north ** 2);
        const at = wrap(y + north) * WOOD_SIDE + wrap(x + east);
        if (!(up > (tops[at] ?? 0))) continue;
        tops[at] = up;
        const sun = Math.max((up - 0.7 * (east + north)) / (1.41 * radius), 0);
        bytes.set([40 + 125 * sun + 30 * lot + 35 * scatter(at, 5), 60 + 195 * lot], 4 * at);
      }
    }
  }
  return tiling(bytes, WOOD_SIDE);
}
