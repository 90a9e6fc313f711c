// Every view loads this file, so it must stay small.
import type { PuzzleLaunch } from "../engine/types";
import { type Brought, bring, go, readLaunch } from "../navigation/address";
import { VIEWS } from "../navigation/views";

const DEBUGGER = VIEWS.puzzle.hash;
const HEAD_BYTES = 4096;

/** What the debugger opens with. */
export interface Arrival {
  launch: PuzzleLaunch | null;
  /** Dropped on another view. */
  files: readonly Brought[];
}

/** Null if this visit is to another view. */
export async function debuggerArrival(): Promise<Arrival | null> {
  const arrival = await decide();
  // Each view has the page to itself, so going back or forward between them loads it again.
  addEventListener("hashchange", async () => {
    if (Boolean(await decide()) !== Boolean(arrival)) location.reload();
  });
  return arrival;
}

async function decide(): Promise<Arrival | null> {
  if (location.hash && location.hash !== DEBUGGER) return null;
  const launch = await readLaunch();
  if (!location.hash && !launch?.puzzle) return null;
  return { launch: launch?.puzzle ?? null, files: history.state?.files ?? [] };
}

/** From how a file begins: as a puzzle's recording does, or with a count and then a point. */
export function isPuzzleText(head: string): boolean {
  // Without its zeros and its byte-order mark, UTF-16 reads as ASCII.
  const text = head.replace(/[\0\ufeff\ufffd]/g, "");
  if (text.trimStart().startsWith("{")) return /"kind"\s*:\s*"puzzle"/.test(text);
  return /^\s*\d+[ \t]*[\r\n]\s*\d+[ \t,;]+\d+/.test(text.replace(/#.*/g, ""));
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
