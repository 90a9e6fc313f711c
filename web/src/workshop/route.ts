// Every view loads this file, so it must stay small.
import type { GroundFile } from "../engine/types";
import { bring, go, readLaunch } from "../puzzle/route";

export const WORKSHOP = "#workshop";
export const LINK_PREFIX = "#workshop=";
export const LESSON_PREFIX = "#lesson=";

/** A flight that the workshop shows in a frame, which holds a second copy of the page. */
export interface Screening {
  recording: string;
  files: readonly GroundFile[];
  fromS: number;
  leave(): void;
}

export type ScreeningFrame = HTMLIFrameElement & { screening?: Screening };

/** What this page is to show, if it is in the workshop's frame. Other sites' frames read as null. */
export function screeningHere(): Screening | null {
  return (frameElement as ScreeningFrame | null)?.screening ?? null;
}

export function openWorkshop(): void {
  const screening = screeningHere();
  if (screening) screening.leave();
  else go(WORKSHOP, []);
}

export async function isWorkshopVisit(): Promise<boolean> {
  const isHere = await decide();
  addEventListener("hashchange", async () => {
    if ((await decide()) !== isHere) location.reload();
  });
  return isHere;
}

async function decide(): Promise<boolean> {
  if (screeningHere()) return false;
  const { hash } = location;
  if (!hash) return Boolean((await readLaunch())?.workshop);
  return hash === WORKSHOP || hash.startsWith(LINK_PREFIX) || hash.startsWith(LESSON_PREFIX);
}

/** Leaves for the workshop if any of these files is a script, and says whether it does. */
export async function divertToWorkshop(files: readonly File[]): Promise<boolean> {
  if (screeningHere() || !files.some(({ name }) => /\.rhai$/i.test(name))) return false;
  go(WORKSHOP, await Promise.all(files.map(bring)));
  return true;
}
