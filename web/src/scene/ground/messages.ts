import type { GroundFile, World } from "../../engine/types";

/** A chunk's slot in the planner, then its face, level, column and row. */
export type Address = readonly [number, number, number, number, number];

export interface GroundOrder {
  kind: "ground";
  engine: WebAssembly.Module;
  world: World;
  files: readonly GroundFile[];
}

export interface ChunkOrder {
  kind: "chunk";
  address: Address;
  texels: number;
}

export interface ChunkData {
  kind: "chunk";
  address: Address;
  texels: number;
  /** The origin's x, y and z, the radius about it, and the highest elevation. */
  boundsM: Float64Array;
  positionsM: Float32Array;
  colours: Uint8Array;
  normals: Uint8Array;
}

export type Order = GroundOrder | ChunkOrder;
export type Reply = ChunkData | { kind: "ready" } | { kind: "failed"; message: string };
