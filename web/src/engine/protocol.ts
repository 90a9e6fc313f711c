/** The worker's first message is the compiled module; calls follow, and are answered in order. */
export type Request = WebAssembly.Module | { method: string; args: unknown[] };
/** After a trap, the worker's WebAssembly can no longer be trusted. */
export type Reply = { value: unknown } | { error: string; isTrap?: boolean };
