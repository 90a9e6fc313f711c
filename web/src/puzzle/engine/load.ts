import { compile } from "../../engine/compile";
import init from "../../engine/generated/engine";
import engineUrl from "../../engine/generated/engine_bg.wasm?url";

/** Makes the engine ready on this thread, and gives its module for workers. */
export async function loadEngine(): Promise<WebAssembly.Module> {
  const module = await compile(engineUrl);
  await init({ module_or_path: module });
  return module;
}
