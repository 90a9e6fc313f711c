import type { ChunkData, ChunkOrder, GroundOrder, Plan, PlanOrder, Reply } from "./messages";

/** Whoever plans and builds chunks. Each order is answered once, later. */
export interface Builders {
  readonly size: number;
  onChunk: (chunk: ChunkData) => void;
  onPlan: (plan: Plan) => void;
  order(order: ChunkOrder): void;
  plan(order: PlanOrder): void;
  dismiss(): void;
}

interface Hand {
  worker: Worker;
  ready: Promise<void>;
  /** The texels that it has yet to paint. */
  load: number;
}

/** Workers that all hold the same ground. */
export class Crew implements Builders {
  onChunk: (chunk: ChunkData) => void = () => {};
  onPlan: (plan: Plan) => void = () => {};
  /** Rejects if the ground cannot be made. */
  readonly ready: Promise<unknown>;
  private readonly hands: Hand[];
  /** Planning would be a third of the main thread's work, and must not queue behind chunks. */
  private readonly planner: Hand;

  constructor(ground: Omit<GroundOrder, "job">) {
    // One core is left for drawing. Each worker has its own copy of real data, which can be large.
    const most = ground.files.length > 0 ? 2 : 6;
    const size = Math.min(Math.max((navigator.hardwareConcurrency || 2) - 1, 1), most);
    this.hands = Array.from({ length: size }, () => this.hire({ ...ground, job: "build" }));
    this.planner = this.hire({ ...ground, job: "plan" });
    this.ready = Promise.all([...this.hands, this.planner].map(({ ready }) => ready));
  }

  get size(): number {
    return this.hands.length;
  }

  private hire(ground: GroundOrder): Hand {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.postMessage(ground);
    const ready = new Promise<void>((resolve, reject) => {
      worker.onerror = () => reject(new Error("the terrain's worker could not start"));
      worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
        if (reply.kind === "ready") resolve();
        else if (reply.kind === "failed") reject(new Error(reply.message));
        else if (reply.kind === "plan") this.onPlan(reply);
        else {
          hand.load -= reply.texels ** 2;
          this.onChunk(reply);
        }
      };
    });
    const hand = { worker, ready, load: 0 };
    return hand;
  }

  order(order: ChunkOrder): void {
    const hand = this.hands.reduce((best, other) => (other.load < best.load ? other : best));
    hand.load += order.texels ** 2;
    hand.worker.postMessage(order);
  }

  plan(order: PlanOrder): void {
    this.planner.worker.postMessage(order);
  }

  dismiss(): void {
    this.onChunk = this.onPlan = () => {};
    for (const { worker } of [...this.hands, this.planner]) worker.terminate();
  }
}
