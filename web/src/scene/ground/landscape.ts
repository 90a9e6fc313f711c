import type { Vector3 } from "three";
import type { Ground } from "../../engine/generated/engine";
import type { GroundFile, World } from "../../engine/types";
import type { Planet } from "../vista";
import { Crew } from "./crew";
import { openGround } from "./open";
import { ChunkStore } from "./store";

function sameFiles(these: readonly GroundFile[], those: readonly GroundFile[]): boolean {
  const same = ({ name, bytes }: GroundFile, other?: GroundFile) =>
    name === other?.name &&
    bytes.length === other.bytes.length &&
    (bytes === other.bytes || bytes.every((byte, i) => byte === other.bytes[i]));
  return these.length === those.length && these.every((file, i) => same(file, those[i]));
}

/** One ground, with its workers and its chunks. It outlives the flights that share it. */
export class Landscape implements Planet {
  readonly store: ChunkStore;

  private constructor(
    readonly ground: Ground,
    readonly radiusM: number,
    private readonly key: string,
    private readonly files: readonly GroundFile[],
    crew: Crew,
  ) {
    this.store = new ChunkStore(crew);
  }

  /** Gives back `old` if the world has the same ground as that. */
  static async open(
    engine: WebAssembly.Module,
    world: World,
    files: readonly GroundFile[],
    old: Landscape | null,
  ): Promise<Landscape> {
    const ground = await openGround(engine, world, files, false);
    const key = JSON.stringify([ground.key(), world.colour_map]);
    if (old?.key === key && sameFiles(old.files, files)) {
      ground.free();
      return old;
    }
    const crew = new Crew({ kind: "ground", engine, world, files });
    await crew.ready.catch((error: unknown) => {
      crew.dismiss();
      ground.free();
      throw error;
    });
    return new Landscape(ground, world.radius_m, key, [...files], crew);
  }

  groundRadiusM({ x, y, z }: Vector3): number {
    return this.ground.radius_at_m(x, y, z);
  }

  dispose(): void {
    this.store.dispose();
    this.ground.free();
  }
}
