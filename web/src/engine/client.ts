import { compile } from "./compile";
import engineUrl from "./generated/engine_bg.wasm?url";
import type { EngineHost } from "./host";
import type { Reply, Request } from "./protocol";

export type Call<F> = F extends (...args: infer A) => infer R ? { args: A; value: R } : never;

/** The engine in a worker that serves a `Host`, as the main thread sees it. */
export class Engine<Host = EngineHost> {
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private failure: Reply | null = null;

  private constructor(
    readonly module: WebAssembly.Module,
    private readonly worker: Worker,
  ) {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.shift()?.(data);
    this.worker.onerror = () => {
      this.failure = { error: "The engine stopped. Reload the page." };
      for (const settle of this.waiting.splice(0)) settle(this.failure);
    };
  }

  static async load<Host = EngineHost>(
    start = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
  ): Promise<Engine<Host>> {
    const engine = new Engine<Host>(await compile(engineUrl), start());
    await engine.send(engine.module);
    return engine;
  }

  call<M extends keyof Host & string>(
    method: M,
    ...args: Call<Host[M]>["args"]
  ): Promise<Call<Host[M]>["value"]> {
    return this.send({ method, args }) as Promise<Call<Host[M]>["value"]>;
  }

  private send(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const settle = (reply: Reply) =>
        "error" in reply ? reject(new Error(reply.error)) : resolve(reply.value);
      if (this.failure) return settle(this.failure);
      this.waiting.push(settle);
      this.worker.postMessage(request);
    });
  }
}
