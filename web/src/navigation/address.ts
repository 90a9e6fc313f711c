// Every view loads this file, so it must stay small.
import type { Launch } from "../engine/types";

const MIB = 2 ** 20;
const LARGEST_MIB = 64;

/** A file that was dropped on one view, for another. */
export interface Brought {
  name: string;
  bytes: Uint8Array;
}

let launched: Promise<Launch | null> | undefined;

/** What `downrange play` asked for. A host may have lost that, or answer with a page of its own. */
export function readLaunch(): Promise<Launch | null> {
  launched ??= fetch("launch.json", { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => null);
  return launched;
}

/** Each view has the page to itself, so going to another loads it again. */
export function go(hash: string, files: readonly Brought[] = []): void {
  // The history entry carries the files across the reload.
  history.pushState({ files }, "", hash);
  location.reload();
}

export async function bring(file: File): Promise<Brought> {
  if (file.size > LARGEST_MIB * MIB) {
    throw new Error(`${file.name} is over the limit of ${LARGEST_MIB} MiB.`);
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}
