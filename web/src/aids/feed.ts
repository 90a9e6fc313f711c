import { recall, remember } from "../design/memory";
import { complain } from "../design/toast";
import type { Loaded } from "../engine/host";
import type { Aids } from "../engine/types";
import type { Director } from "../flight/director";
import { goesOn } from "./cue";
import { AID_NAMES, type AidName } from "./palette";

export type { AidName };

/** Where it will come down and when to burn are all that a newcomer needs. */
const AT_FIRST: Record<AidName, boolean> = {
  coast: true,
  last_burn: true,
  hardest_braking: false,
  nearest_landing: false,
};

/** Keeps asking the engine for its predictions, and holds the switches that say which. */
export class AidFeed {
  readonly switches = { ...AT_FIRST };
  /** It has the coast even when that is switched off, for cameras to frame. */
  latest: Aids | null = null;
  private asking: Promise<void> | null = null;
  private resets = 0;
  private flight: Loaded | null = null;
  private hasFailed = false;

  constructor(private readonly director: Pick<Director, "engine" | "flight" | "loading" | "mode">) {
    for (const name of AID_NAMES) {
      const kept = recall(`aid.${name}`);
      if (kept !== null) this.switches[name] = kept === "true";
    }
  }

  /** What to draw: `latest`, without the aids that are switched off. */
  get shown(): Aids | null {
    const { latest, switches } = this;
    if (!latest || AID_NAMES.every((name) => switches[name] || !latest[name])) return latest;
    const shown = { ...latest };
    for (const name of AID_NAMES) if (!switches[name]) shown[name] = null;
    return shown;
  }

  toggle(name: AidName): void {
    this.switches[name] = !this.switches[name];
    remember(`aid.${name}`, String(this.switches[name]));
  }

  /** Forgets the predictions, and any answer that is on its way. */
  reset(): void {
    this.latest = null;
    this.hasFailed = false;
    this.resets += 1;
  }

  /** Once a frame. `throttle`, up to 1, is for the last burn; with 0 that is flown at full. */
  refresh(throttle: number): Promise<void> {
    const { flight, loading, mode } = this.director;
    const isOn = !loading && mode !== "title" && flight && goesOn(flight.tick.current);
    const wanted = isOn ? flight : null;
    if (wanted !== this.flight) this.reset();
    this.flight = wanted;
    if (!wanted || this.hasFailed) return Promise.resolve();
    this.asking ??= this.ask(throttle).finally(() => {
      this.asking = null;
    });
    return this.asking;
  }

  private async ask(throttle: number): Promise<void> {
    const { director, resets } = this;
    try {
      const aids = await director.engine.call("aids", {
        ...this.switches,
        coast: true,
        throttle: throttle >= 0.01 ? Math.min(throttle, 1) : 1,
      });
      if (resets === this.resets && director.flight === this.flight) this.latest = aids;
    } catch (error) {
      if (resets !== this.resets) return;
      // Said once. The flight goes on without them.
      this.latest = null;
      this.hasFailed = true;
      complain(error);
    }
  }
}
