// Every view loads this file, so it must stay small.
import { readLaunch } from "../navigation/address";
import type { Source } from "./engine/types";

const UNIVERSE = /^#sky($|[=&])/;

/** What the universe view opens with. */
export interface Arrival {
  sources: readonly Source[];
  /** From a link: `date`, `system`, `follow`, `frame`, `distance_m` and `log`. */
  options: URLSearchParams;
}

/** Null if this visit is to another view. */
export async function universeArrival(): Promise<Arrival | null> {
  const arrival = await decide();
  addEventListener("hashchange", async () => {
    if (arrival || (await decide())) location.reload();
  });
  return arrival;
}

async function decide(): Promise<Arrival | null> {
  const options = new URLSearchParams(location.hash.slice(1));
  if (UNIVERSE.test(location.hash)) {
    return { sources: [{ name: options.get("sky") || "galaxy", text: null }], options };
  }
  const sources = location.hash ? undefined : (await readLaunch())?.sky;
  return sources ? { sources, options } : null;
}
