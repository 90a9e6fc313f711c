import { followFeed } from "./link/feed";
import { ask } from "./link/requests";
import { type Contest, type Job, type PastFrame, type Snapshot, TICKS_PER_S } from "./protocol";
import { Playout, type Pose, poseOf } from "./world/playout";
import { pastFrameOf } from "./world/traces";

const TRAIL_TICKS = 120 * TICKS_PER_S;
/** The points of all trails together, which a map must draw in each frame. */
const MOST_TRAIL_POINTS = 6000;

/** What the page is built from. An organiser may change the names between two starts. */
const gistOf = ({ id, protocol, role, name, teams }: Contest) =>
  JSON.stringify([id, protocol, role, name, teams]);

/** The contest as it stands. */
export class Live {
  snapshot: Snapshot | null = null;
  offers: readonly Job[] = [];
  /** The last two minutes, oldest first. */
  recent: readonly PastFrame[] = [];
  isLost = false;
  private readonly playout = new Playout();

  constructor(public contest: Contest) {}

  follow(): void {
    followFeed({
      contest: (contest) => {
        if (gistOf(contest) !== gistOf(this.contest)) location.reload();
        this.contest = contest;
        this.recent = [];
      },
      offers: (offers) => {
        this.offers = offers;
      },
      snapshot: (snapshot) => this.hear(snapshot),
      lost: () => {
        this.isLost = true;
      },
    });
  }

  /** By craft. Null in the blind zone. */
  poses(): readonly (Pose | null)[] {
    return this.playout.at(performance.now() / 1000);
  }

  private hear(snapshot: Snapshot): void {
    const { tick, craft } = snapshot;
    [this.snapshot, this.isLost] = [snapshot, false];
    this.playout.hear(tick, craft.map(poseOf), performance.now() / 1000);
    const frames = Math.min(Math.ceil(MOST_TRAIL_POINTS / craft.length), 60);
    const last = this.recent.at(-1);
    if (!last) this.recall(tick, frames);
    else if (Math.abs(tick - last.tick) < TRAIL_TICKS / frames) return;
    const kept = this.recent.filter(
      (frame) => frame.tick >= tick - TRAIL_TICKS && frame.tick < tick,
    );
    this.recent = [...kept, pastFrameOf(snapshot)];
  }

  private recall(tick: number, frames: number): void {
    const query = { from: Math.max(tick - TRAIL_TICKS, 0), to: tick, frames };
    ask<{ frames: PastFrame[] }>("history", query).then(
      (past) => {
        const firstTick = this.recent[0]?.tick ?? 0;
        this.recent = [...past.frames.filter((frame) => frame.tick < firstTick), ...this.recent];
      },
      // The trails then grow from now.
      () => {},
    );
  }
}
