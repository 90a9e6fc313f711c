import { decode, encode, LONGEST_NAME, type Project, tidyName } from "./project";

export type Store = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

export type Entry = { id: string; savedMs: number } & (
  | { project: Project }
  | { project: null; why: string; text: string }
);

export interface Written {
  id: string;
  project: Project;
  /** `forked`: something else had been written in its place, so it has a new id and name. */
  outcome: "saved" | "forked" | "refused";
}

const PREFIX = "downrange.workshop.script.";

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
}

export function idOfKey(key: string | null): string | null {
  return key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : null;
}

function entryOf(id: string, text: string): Entry {
  try {
    const project = decode(text);
    return { id, project, savedMs: new Date(Number(JSON.parse(text).saved_ms)).getTime() || 0 };
  } catch (error) {
    return { id, project: null, savedMs: 0, text, why: (error as Error).message };
  }
}

/**
 * The saved scripts. Each has a key of its own, so damage and other tabs reach one at a time, and
 * nothing is written over a version that this tab has not read.
 */
export class Shelf {
  /** What this tab last opened or wrote, as it was stored. */
  private readonly known = new Map<string, string>();
  /** What the browser would not store. It lasts as long as the tab. */
  private readonly stranded = new Map<string, Entry>();

  /** Null where the browser refuses storage altogether. */
  constructor(private readonly store: Store | null) {}

  get hasStranded(): boolean {
    return this.stranded.size > 0;
  }

  isStranded(id: string): boolean {
    return this.stranded.has(id);
  }

  /** Newest first. */
  list(): Entry[] {
    const { store } = this;
    const keys = Array.from({ length: store?.length ?? 0 }, (_, at) => store?.key(at) ?? null);
    const ids = new Set([...keys.flatMap((key) => idOfKey(key) ?? []), ...this.stranded.keys()]);
    const entries = [...ids].map(
      (id) => this.stranded.get(id) ?? entryOf(id, this.textOf(id) ?? ""),
    );
    return entries.sort((a, b) => b.savedMs - a.savedMs);
  }

  /** Null if it is not there, or cannot be read. */
  open(id: string): Project | null {
    const [stranded, text] = [this.stranded.get(id), this.textOf(id)];
    if (stranded || text === null) return stranded?.project ?? null;
    const { project } = entryOf(id, text);
    if (project) this.known.set(id, text);
    return project;
  }

  write(id: string, project: Project): Written {
    const there = this.textOf(id);
    this.stranded.delete(id);
    if (there !== null && there !== this.known.get(id)) {
      const fork = this.write(newId(), { ...project, name: this.freeName(project.name) });
      return fork.outcome === "saved" ? { ...fork, outcome: "forked" } : fork;
    }
    const savedMs = Date.now();
    const text = encode(project, { saved_ms: savedMs });
    const isStored = this.put(id, text);
    if (isStored) this.known.set(id, text);
    else this.stranded.set(id, { id, project, savedMs });
    return { id, project, outcome: isStored ? "saved" : "refused" };
  }

  /** Gives the function that puts it back. */
  remove(id: string): () => void {
    const [stranded, text] = [this.stranded.get(id), this.textOf(id)];
    this.stranded.delete(id);
    this.known.delete(id);
    this.store?.removeItem(PREFIX + id);
    const entry = stranded ?? entryOf(id, text ?? "");
    return () => {
      if (entry.project) this.write(id, entry.project);
      else if (text !== null) this.put(this.textOf(id) === null ? id : newId(), text);
    };
  }

  /** `wanted`, with a number after it if it is taken. */
  freeName(wanted: string): string {
    const taken = new Set(this.list().map(({ project }) => project?.name));
    const stem = [...tidyName(wanted).replace(/ \(\d+\)$/, "")].slice(0, LONGEST_NAME - 7).join("");
    let name = tidyName(wanted);
    for (let number = 2; taken.has(name); number++) name = tidyName(`${stem} (${number})`);
    return name;
  }

  private textOf(id: string): string | null {
    return this.store?.getItem(PREFIX + id) ?? null;
  }

  private put(id: string, text: string): boolean {
    try {
      this.store?.setItem(PREFIX + id, text);
      return this.store !== null;
    } catch {
      return false;
    }
  }
}

export function browserStore(): Store | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
