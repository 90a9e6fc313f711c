import engineUrl from "./generated/engine_bg.wasm?url";
import type { EngineHost } from "./host";
import type { Method, Reply, Request } from "./protocol";

/** The engine in its worker, as the main thread sees it. */
export class Engine {
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private failure: Reply | null = null;

  private constructor(readonly module: WebAssembly.Module) {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.shift()?.(data);
    this.worker.onerror = () => {
      this.failure = { error: "The engine stopped. Reload the page." };
      for (const settle of this.waiting.splice(0)) settle(this.failure);
    };
  }

  static async load(): Promise<Engine> {
    const response = await fetch(engineUrl);
    if (!response.ok) throw new Error(`The engine could not be fetched (${response.status}).`);
    // Streaming compilation would need a media type that not every web host sends.
    const engine = new Engine(await WebAssembly.compile(await response.arrayBuffer()));
    await engine.send(engine.module);
    return engine;
  }

  call<M extends Method>(
    method: M,
    ...args: Parameters<EngineHost[M]>
  ): Promise<ReturnType<EngineHost[M]>> {
    return this.send({ method, args }) as Promise<ReturnType<EngineHost[M]>>;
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
