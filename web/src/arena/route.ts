// Every view loads this file, so it must stay small.
import { readLaunch } from "../navigation/address";

const ARENA = /^#arena($|[-/?])/;

/** Whether this visit is to the arena, which then follows the address by itself. */
export async function isArenaVisit(): Promise<boolean> {
  const isArena = await decide();
  addEventListener("hashchange", async () => {
    if ((await decide()) !== isArena) location.reload();
  });
  return isArena;
}

async function decide(): Promise<boolean> {
  return location.hash ? ARENA.test(location.hash) : (await readLaunch())?.arena === true;
}
