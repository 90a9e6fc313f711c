import type { EngineHost } from "./host";

export type Method = keyof EngineHost;

/** The worker's first message is the compiled module; calls follow, and are answered in order. */
export type Request = WebAssembly.Module | { method: Method; args: unknown[] };
export type Reply = { value: unknown } | { error: string };
