import { recall, remember } from "../design/memory";
import type { Frame, World } from "../engine/types";
import { length } from "../engine/vector";

/** Within this many radii of the centre, time is real. */
const REAL_WITHIN = 1.6;
/** Kepler's 1.5 evens out circles. Long ellipses linger far out, and need a little more. */
const POWER = 1.75;

const keyOf = (world: World) => `warp-by-height.${world.outline ? "drawn" : "planet"}`;

/** Speeds up time with height, so that a large orbit takes no longer than a small one. */
export class HeightWarp {
  private readonly chosen = new Map<string, boolean>();

  /** Drawn worlds and planets each have their own switch. At first it is on for drawn ones. */
  isOn(world: World): boolean {
    const key = keyOf(world);
    const on = this.chosen.get(key) ?? (recall(key) ?? String(!!world.outline)) === "true";
    this.chosen.set(key, on);
    return on;
  }

  choose(world: World, on: boolean): void {
    this.chosen.set(keyOf(world), on);
    remember(keyOf(world), String(on));
  }

  /** A burn is flown in real time, wherever it is. */
  factor(frame: Frame, world: World): number {
    if (!this.isOn(world) || frame.throttle > 0) return 1;
    return Math.max(length(frame.position_m) / (REAL_WITHIN * world.radius_m), 1) ** POWER;
  }
}
