// Which view the page shows. Both views load this file, so it must stay small.
import type { Launch, PuzzleLaunch } from "../engine/types";

const DEBUGGER = "#puzzle";
const SIMULATOR = "#flight";
const HEAD_BYTES = 4096;

export interface Brought {
  name: string;
  bytes: Uint8Array;
}

/** What the debugger opens with. */
export interface Arrival {
  launch: PuzzleLaunch | null;
  /** Dropped on the other view. */
  files: readonly Brought[];
}

/** Null if this visit is to the simulator. */
export async function debuggerArrival(): Promise<Arrival | null> {
  const arrival = await decide();
  // Each view has the page to itself, so going back or forward between them loads it again.
  addEventListener("hashchange", async () => {
    if (Boolean(await decide()) !== Boolean(arrival)) location.reload();
  });
  return arrival;
}

let launched: Promise<Launch | null> | undefined;

/** What `downrange play` asked for, if this host has that. */
export function readLaunch(): Promise<Launch | null> {
  launched ??= fetch("launch.json", { cache: "no-cache" })
    .then((response) => response.json())
    .catch(() => null);
  return launched;
}

async function decide(): Promise<Arrival | null> {
  if (location.hash && location.hash !== DEBUGGER) return null;
  const launch = await readLaunch();
  if (!location.hash && !launch?.puzzle) return null;
  return { launch: launch?.puzzle ?? null, files: history.state?.files ?? [] };
}

export function go(hash: string, files: readonly Brought[]): void {
  // The history entry carries the files across the reload.
  history.pushState({ files }, "", hash);
  location.reload();
}

export const openDebugger = () => go(DEBUGGER, []);
export const openSimulator = () => go(SIMULATOR, []);

/** From how a file begins: as a puzzle's recording does, or with a count and then a point. */
export function isPuzzleText(head: string): boolean {
  // Without its zeros and its byte-order mark, UTF-16 reads as ASCII.
  const text = head.replace(/[\0\ufeff\ufffd]/g, "");
  if (text.trimStart().startsWith("{")) return /"kind"\s*:\s*"puzzle"/.test(text);
  return /^\s*\d+[ \t]*[\r\n]\s*\d+[ \t,;]+\d+/.test(text.replace(/#.*/g, ""));
}

const MIB = 2 ** 20;
const LARGEST_MIB = 64;

export async function bring(file: File): Promise<Brought> {
  if (file.size > LARGEST_MIB * MIB) {
    throw new Error(`${file.name} is over the limit of ${LARGEST_MIB} MiB.`);
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Leaves for the debugger if any of these files is the puzzle's, and says whether it does. */
export async function divertToDebugger(files: readonly File[]): Promise<boolean> {
  for (const file of files) {
    if (!isPuzzleText(await file.slice(0, HEAD_BYTES).text())) continue;
    go(DEBUGGER, [await bring(file)]);
    return true;
  }
  return false;
}
