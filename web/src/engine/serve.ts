import init from "./generated/engine";
import type { Reply, Request } from "./protocol";

/** Makes this worker answer an `Engine`'s calls with the methods of `host`. */
export function serve(host: object): void {
  let ready: Promise<unknown> = Promise.resolve();

  async function answer(request: Request): Promise<Reply> {
    try {
      await ready;
      if (!("method" in request)) return { value: null };
      return { value: Reflect.apply(Reflect.get(host, request.method), host, request.args) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }

  addEventListener("message", async ({ data }: MessageEvent<Request>) => {
    // Made from a module, the instance needs no request of its own.
    if (data instanceof WebAssembly.Module) ready = init({ module_or_path: data });
    postMessage(await answer(data));
  });
}
