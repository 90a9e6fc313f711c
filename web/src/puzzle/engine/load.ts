import init from "../../engine/generated/engine";
import engineUrl from "../../engine/generated/engine_bg.wasm?url";

/** Makes the engine ready on this thread, and gives its module for workers. */
export async function loadEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(engineUrl);
  if (!response.ok) throw new Error(`The engine could not be fetched (${response.status}).`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  return module;
}
