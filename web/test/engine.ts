import { readFileSync } from "node:fs";
import { initSync } from "../src/engine/generated/engine";
import { EngineHost, type Loaded } from "../src/engine/host";
import type { PilotKind } from "../src/engine/types";
import { builtIn } from "../src/flight/conditions";

initSync({
  module: readFileSync(new URL("../src/engine/generated/engine_bg.wasm", import.meta.url)),
});

/** The real engine, with a built-in scenario at its first step. */
export function started(name: string, autopilot: PilotKind | null = null, set: string[] = []) {
  const host = new EngineHost();
  const loaded: Loaded = host.start({ ...builtIn(name), set }, autopilot);
  return { host, ...loaded, frame: loaded.tick.current };
}
