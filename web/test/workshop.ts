import { readFileSync } from "node:fs";
import { initSync } from "../src/engine/generated/workshop";
import type { Reply, Request } from "../src/engine/protocol";
import type { Kit } from "../src/workshop/engine/agent";
import { WorkshopHost } from "../src/workshop/engine/host";
import { Session } from "../src/workshop/work/session";
import { Shelf, type Store } from "../src/workshop/work/shelf";

const address = new URL("../src/engine/generated/workshop_bg.wasm", import.meta.url);
const module = new WebAssembly.Module(readFileSync(address));
initSync({ module });

export const host = new WorkshopHost();
export const catalogue = host.catalogue();

/** Storage that holds only so many letters. */
export class MemoryStore implements Store {
  readonly items = new Map<string, string>();
  room = Infinity;

  get length() {
    return this.items.size;
  }

  key = (at: number) => [...this.items.keys()][at] ?? null;
  getItem = (key: string) => this.items.get(key) ?? null;
  removeItem = (key: string) => void this.items.delete(key);

  setItem(key: string, value: string) {
    const others = [...this.items].filter(([other]) => other !== key);
    if (others.reduce((sum, [, text]) => sum + text.length, value.length) > this.room) {
      throw new DOMException("Full", "QuotaExceededError");
    }
    this.items.set(key, value);
  }
}

export function openTab(store: Store | null) {
  const warnings: string[] = [];
  const session = new Session(catalogue, new Shelf(store), (text) => warnings.push(text));
  return Object.assign(session, { warnings });
}

/** What a worker does with a call in place of its work: a reply, or nothing for ever. */
export type Mishap = (method: string, args: unknown[]) => Reply | "hangs" | undefined;

/** Workers that run the real engine on this thread. */
export function localKit(mishap: Mishap = () => undefined) {
  const living = new Set<object>();
  const startWorker = () => {
    const own = new WorkshopHost();
    let isHung = false;
    const answer = (request: Request): Reply | "hangs" => {
      if (!("method" in request)) return { value: null };
      const { method, args } = request;
      try {
        return (
          mishap(method, args) ?? { value: Reflect.apply(Reflect.get(own, method), own, args) }
        );
      } catch (error) {
        return { error: (error as Error).message };
      }
    };
    const worker = {
      onmessage: (_: { data: Reply }) => {},
      terminate: () => living.delete(worker),
      postMessage: (request: Request) =>
        setImmediate(() => {
          const data = isHung || !living.has(worker) ? "hangs" : answer(request);
          if (data === "hangs") isHung = true;
          else worker.onmessage({ data });
        }),
    };
    living.add(worker);
    return worker as unknown as Worker;
  };
  return { module, startWorker, files: [], living } satisfies Kit & { living: unknown };
}
