import type { ChunkData, ChunkOrder, GroundOrder, Reply } from "./messages";

/** Whoever builds chunks. Each order is answered once, later, through `onChunk`. */
export interface Builders {
  readonly size: number;
  onChunk: (chunk: ChunkData) => void;
  order(order: ChunkOrder): void;
  dismiss(): void;
}

/** Workers that all hold the same ground. */
export class Crew implements Builders {
  onChunk: (chunk: ChunkData) => void = () => {};
  /** Rejects if the ground cannot be made. */
  readonly ready: Promise<unknown>;
  /** Each with the texels that it has yet to paint. */
  private readonly hands: { worker: Worker; load: number }[] = [];

  constructor(ground: GroundOrder) {
    // One core is left for drawing. Each worker has its own copy of real data, which can be large.
    const most = ground.files.length > 0 ? 2 : 6;
    const size = Math.min(Math.max((navigator.hardwareConcurrency || 2) - 1, 1), most);
    this.ready = Promise.all(Array.from({ length: size }, () => this.hire(ground)));
  }

  get size(): number {
    return this.hands.length;
  }

  private hire(ground: GroundOrder): Promise<void> {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const hand = { worker, load: 0 };
    this.hands.push(hand);
    worker.postMessage(ground);
    return new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("the terrain's worker could not start"));
      worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
        if (reply.kind === "ready") resolve();
        else if (reply.kind === "failed") reject(new Error(reply.message));
        else {
          hand.load -= reply.texels ** 2;
          this.onChunk(reply);
        }
      };
    });
  }

  order(order: ChunkOrder): void {
    const hand = this.hands.reduce((best, other) => (other.load < best.load ? other : best));
    hand.load += order.texels ** 2;
    hand.worker.postMessage(order);
  }

  dismiss(): void {
    this.onChunk = () => {};
    for (const { worker } of this.hands) worker.terminate();
  }
}
