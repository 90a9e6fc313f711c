// Every view loads this file, so it must stay small.
import { bring, go, readLaunch } from "../navigation/address";
import { screeningHere } from "../navigation/screening";
import { VIEWS } from "../navigation/views";

export const WORKSHOP = VIEWS.workshop.hash;
export const LINK_PREFIX = "#workshop=";
export const LESSON_PREFIX = "#lesson=";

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
