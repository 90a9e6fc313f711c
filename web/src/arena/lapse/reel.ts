import { clamp } from "../../canvas/viewport";
import { type PastFrame, type Snapshot, TICKS_PER_S } from "../protocol";
import { blend, type Pose } from "../world/playout";
import { pastFrameOf, poseOfTrace } from "../world/traces";

const TRAIL_FRAMES = 40;
/** About one delivery. The frames of a long contest are minutes apart, and 40 would be a tangle. */
const TRAIL_TICKS = 180 * TICKS_PER_S;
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

  /** Frames are seconds apart, so the last one need not have the final scores. */
  upTo(now: Snapshot | null): Reel {
    return now && now.tick > this.lastTick ? new Reel([...this.frames, pastFrameOf(now)]) : this;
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
    const trail = Math.ceil(
      Math.min(
        TRAIL_FRAMES,
        MOST_TRAIL_POINTS / from.craft.length,
        TRAIL_TICKS / this.spacingTicks,
      ),
    );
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
