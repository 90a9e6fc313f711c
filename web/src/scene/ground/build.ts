import type { Ground } from "../../engine/generated/engine";
import type { ChunkData, ChunkOrder } from "./messages";

/** Builds a chunk, and copies it out of the engine's memory. */
export function buildChunk(ground: Ground, { address, texels }: ChunkOrder): ChunkData {
  const [, face, level, x, y] = address;
  const chunk = ground.chunk(face, level, x, y, texels);
  if (!chunk) throw new Error(`there is no chunk ${address}`);
  const arrays = {
    boundsM: chunk.bounds_m(),
    positionsM: chunk.positions_m(),
    colours: chunk.colours(),
    normals: chunk.normals(),
  };
  chunk.free();
  return { kind: "chunk", address, texels, ...arrays };
}
