import { complain } from "../../design/toast";
import type { Reply } from "../../engine/protocol";
import type { Analyst } from "./analyst";

/** An analyst in a worker of its own, which starts with the first call. */
export class AnalystClient {
  private worker: Worker | null = null;
  private readonly waiting: ((reply: Reply) => void)[] = [];

  constructor(private readonly module: WebAssembly.Module) {}

  call<M extends keyof Analyst>(
    method: M,
    ...args: Parameters<Analyst[M]>
  ): Promise<ReturnType<Analyst[M]>> {
    this.worker ??= this.start();
    this.worker.postMessage({ method, args });
    return new Promise((resolve, reject) =>
      this.waiting.push((reply) => {
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.value as ReturnType<Analyst[M]>);
      }),
    );
  }

  /** Stops the work in hand. Its calls are never answered. */
  abandon(): void {
    if (this.waiting.splice(0).length === 0) return;
    this.worker?.terminate();
    this.worker = null;
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.worker) this.waiting.shift()?.(data);
    };
    worker.onerror = () => {
      this.worker = null;
      const error = "The engine stopped. Reload the page.";
      for (const settle of this.waiting.splice(0)) settle({ error });
    };
    worker.postMessage(this.module);
    return worker;
  }
}

/** Work that is done again, once, however often it is asked for while it is under way. */
export class Errand {
  isBusy = false;
  private isWanted = false;

  constructor(private readonly work: () => Promise<void>) {}

  async request(): Promise<void> {
    this.isWanted = true;
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isWanted) {
      this.isWanted = false;
      await this.work().catch(complain);
    }
    this.isBusy = false;
  }
}
