import { BufferAttribute, BufferGeometry } from "three";
import { chunk_triangles } from "../../engine/generated/engine";

const EDGE_MASKS = 16;
const MOST_HALVINGS = 3;

/** Every way to join up a chunk's vertices, in one buffer that all chunks share. */
export class Triangles {
  private buffer: BufferAttribute | null = null;
  private readonly starts = [0];
  /** The last to use the buffer. */
  private holder = new BufferGeometry();

  /** `halvings` thins out the inside of the chunk, and need not be whole or in range. */
  stitch(geometry: BufferGeometry, edgeMask: number, halvings: number): void {
    this.buffer ??= this.load();
    const set = edgeMask + EDGE_MASKS * Math.min(Math.max(Math.floor(halvings), 0), MOST_HALVINGS);
    const start = this.starts[set] ?? 0;
    geometry.setIndex(this.buffer).setDrawRange(start, (this.starts[set + 1] ?? 0) - start);
    this.holder = geometry;
  }

  /** Frees the GPU's copy, which only a geometry can do. */
  release(): void {
    this.holder.setIndex(this.buffer).dispose();
    this.holder.setIndex(null);
  }

  /** Not in the constructor, when the engine may not be ready. */
  private load(): BufferAttribute {
    const sets = Array.from({ length: EDGE_MASKS * (MOST_HALVINGS + 1) }, (_, set) =>
      chunk_triangles(set % EDGE_MASKS, Math.floor(set / EDGE_MASKS)),
    );
    for (const set of sets) this.starts.push((this.starts.at(-1) ?? 0) + set.length);
    const indices = new Uint16Array(this.starts.at(-1) ?? 0);
    for (const [i, set] of sets.entries()) indices.set(set, this.starts[i]);
    return new BufferAttribute(indices, 1);
  }
}
