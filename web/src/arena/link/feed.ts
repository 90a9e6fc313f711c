import type { Contest, Job, Snapshot } from "../protocol";
import { addressOf, retryMs } from "./requests";

/** The server speaks at least once a second, so a longer silence is a dead connection. */
const SILENCE_S = 6;

export interface Listener {
  contest(contest: Contest): void;
  offers(offers: Job[]): void;
  snapshot(snapshot: Snapshot): void;
  lost(): void;
}

/**
 * Follows the live feed for good. A browser's own retries stop at the first refusal, which is just
 * what a relay gives while it starts. A hidden tab lets go, as a host gets only six connections.
 */
export function followFeed(listener: Listener): void {
  let source: EventSource | null = null;
  let retry = 0;
  let silentS = 0;
  const close = () => {
    clearTimeout(retry);
    source?.close();
    source = null;
  };
  const lose = () => {
    close();
    listener.lost();
    retry = setTimeout(open, retryMs());
  };
  const open = () => {
    close();
    if (document.hidden) return;
    silentS = 0;
    source = new EventSource(addressOf("live"));
    source.addEventListener("error", lose);
    for (const kind of ["contest", "offers", "snapshot"] as const) {
      source.addEventListener(kind, ({ data }) => {
        silentS = 0;
        listener[kind](JSON.parse(data));
      });
    }
  };
  // Counted in beats, so that a stall of the page itself is not taken for the server's silence.
  setInterval(() => source && ++silentS > SILENCE_S && lose(), 1000);
  document.addEventListener("visibilitychange", open);
  open();
}
