import type { Call } from "../../engine/client";
import type { Reply, Request } from "../../engine/protocol";
import type { GroundFile } from "../../engine/types";
import type { WorkshopHost } from "./host";

/** What a worker is made from. */
export interface Kit {
  module: WebAssembly.Module;
  startWorker(): Worker;
  /** What scenarios may name. */
  files: GroundFile[];
}

/** The answer to a call that is no longer wanted. */
export class Abandoned extends Error {}

interface Caller {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** A worker that can be stopped in mid-call. The next call then starts a new one. */
export class Agent {
  private worker: Worker | null = null;
  private readonly waiting: Caller[] = [];
  private readonly given = new Set<GroundFile>();
  private isRetired = false;

  constructor(private readonly kit: Kit) {}

  call<M extends keyof WorkshopHost>(
    method: M,
    ...args: Call<WorkshopHost[M]>["args"]
  ): Promise<Call<WorkshopHost[M]>["value"]> {
    if (this.isRetired) return Promise.reject(new Abandoned());
    if (!this.worker) this.start();
    for (const file of this.kit.files.filter((file) => !this.given.has(file))) {
      this.given.add(file);
      this.prepare({ method: "addFile", args: [file.name, file.bytes] });
    }
    return this.send({ method, args }) as Promise<Call<WorkshopHost[M]>["value"]>;
  }

  /** Stops the work in hand, whose calls are refused with `why`. */
  abandon(why: Error = new Abandoned()): void {
    this.worker?.terminate();
    this.worker = null;
    this.given.clear();
    for (const { reject } of this.waiting.splice(0)) reject(why);
  }

  /** As `abandon`, for good. */
  retire(): void {
    this.isRetired = true;
    this.abandon();
  }

  private start(): void {
    const worker = this.kit.startWorker();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.worker && this.hear(data);
    worker.onerror = () => {
      if (worker !== this.worker) return;
      this.abandon(new Error("The engine could not be started. Is the page's server still there?"));
    };
    this.worker = worker;
    this.prepare(this.kit.module);
  }

  private hear(reply: Reply): void {
    if ("value" in reply) this.waiting.shift()?.resolve(reply.value);
    else if (!reply.isTrap) this.waiting.shift()?.reject(new Error(reply.error));
    else {
      const why = `The engine broke down on this (${reply.error}), perhaps for want of memory. It has been started again.`;
      this.abandon(new Error(why));
    }
  }

  private prepare(request: Request): void {
    // If this fails, so does the call that follows it, and that has someone to tell.
    this.send(request).catch(() => {});
  }

  private send(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.worker?.postMessage(request);
    });
  }
}
