import { clamp } from "../../canvas/viewport";
import type { PastFrame } from "../protocol";
import { blend, type Pose } from "../world/playout";
import { poseOfTrace } from "../world/traces";

const TRAIL_FRAMES = 40;
const MOST_TRAIL_POINTS = 5000;

export interface Moment {
  poses: (Pose | null)[];
  /** The frames just before it, for trails. The last has its scores. */
  behind: readonly PastFrame[];
}

/** Frames of a stretch of the contest, in order. */
export class Reel {
  constructor(readonly frames: readonly PastFrame[]) {}

  get firstTick(): number {
    return this.frames[0]?.tick ?? 0;
  }

  get lastTick(): number {
    return this.frames.at(-1)?.tick ?? 0;
  }

  get spacingTicks(): number {
    return (this.lastTick - this.firstTick) / Math.max(this.frames.length - 1, 1);
  }

  holds(tick: number): boolean {
    return this.frames.length > 1 && tick >= this.firstTick && tick <= this.lastTick;
  }

  at(tick: number): Moment {
    const index = Math.max(
      this.frames.findLastIndex((frame) => frame.tick <= tick),
      0,
    );
    const [from, to = from] = [this.frames[index], this.frames[index + 1]];
    if (!from || !to) return { poses: [], behind: [] };
    const share = clamp((tick - from.tick) / (to.tick - from.tick || 1), 0, 1);
    const trail = Math.min(TRAIL_FRAMES, Math.ceil(MOST_TRAIL_POINTS / from.craft.length));
    return {
      poses: from.craft.map((trace, craft) =>
        blend(poseOfTrace(trace, craft), poseOfTrace(to.craft[craft], craft), share),
      ),
      behind: this.frames.slice(Math.max(index - trail, 0), index + 1),
    };
  }

  /** Each team's scores at `count` even times from the first frame to the last. */
  scoreLines(count: number): number[][] {
    const samples = Array.from({ length: count }, (_, at) => {
      const tick = this.firstTick + ((this.lastTick - this.firstTick) * at) / (count - 1);
      return this.frames.findLast((frame) => frame.tick <= tick)?.scores ?? [];
    });
    return (this.frames[0]?.scores ?? []).map((_, team) =>
      samples.map((scores) => scores[team] ?? 0),
    );
  }
}
