/** The worker's first message is the compiled module; calls follow, and are answered in order. */
export type Request = WebAssembly.Module | { method: string; args: unknown[] };
export type Reply = { value: unknown } | { error: string };
