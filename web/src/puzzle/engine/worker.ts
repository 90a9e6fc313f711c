import { initSync } from "../../engine/generated/engine";
import type { Reply } from "../../engine/protocol";
import { Analyst } from "./analyst";

/** The first message is the compiled module. Calls follow, and are answered in order. */
type Request = WebAssembly.Module | { method: keyof Analyst; args: unknown[] };

const analyst = new Analyst();

function answer(method: keyof Analyst, args: unknown[]): Reply {
  try {
    return { value: Reflect.apply(analyst[method], analyst, args) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if ("method" in data) postMessage(answer(data.method, data.args));
  else initSync({ module: data });
});
