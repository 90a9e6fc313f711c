import type { GroundFile, World } from "../../engine/types";

/** A chunk's slot in the planner, then its face, level, column and row. */
export type Address = readonly [number, number, number, number, number];

export interface GroundOrder {
  kind: "ground";
  engine: WebAssembly.Module;
  world: World;
  files: readonly GroundFile[];
  job: "build" | "plan";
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

export interface PlanOrder {
  kind: "plan";
  /** As `ChunkPlanner.update` takes it. */
  view: Float64Array;
  mostBuilding: number;
  /** The chunks that have come in since the last order. */
  built: { slot: number; boundsM: Float64Array }[];
}

export interface Plan {
  kind: "plan";
  /** Slots to free. The builds may use them again. */
  drops: number[];
  builds: Address[];
  /** `16 slot + edge mask` for each chunk of the cover. */
  draws: Uint32Array;
  missing: number;
  missingInGaze: number;
}

export type Order = GroundOrder | ChunkOrder | PlanOrder;
export type Reply = ChunkData | Plan | { kind: "ready" } | { kind: "failed"; message: string };
