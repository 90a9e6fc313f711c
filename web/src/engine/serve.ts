import type { Reply, Request } from "./protocol";

type Init = (source: { module_or_path: WebAssembly.Module }) => Promise<unknown>;

/** Makes this worker answer an `Engine`'s calls with the methods of `host`. */
export function serve(host: object, init: Init): void {
  let ready: Promise<unknown> = Promise.resolve();

  async function answer(request: Request): Promise<Reply> {
    try {
      await ready;
      if (!("method" in request)) return { value: null };
      return { value: Reflect.apply(Reflect.get(host, request.method), host, request.args) };
    } catch (error) {
      const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      return { error: error instanceof Error ? error.message : String(error), isTrap };
    }
  }

  addEventListener("message", async ({ data }: MessageEvent<Request>) => {
    // Made from a module, the instance needs no request of its own.
    if (data instanceof WebAssembly.Module) ready = init({ module_or_path: data });
    postMessage(await answer(data));
  });
}
