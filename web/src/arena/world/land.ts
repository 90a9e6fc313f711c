import { addressOf, pause, request, retryMs } from "../link/requests";
import type { Contest } from "../protocol";
import { type Block, readBlock } from "./block";
import { Heights } from "./heights";

/** Enough to fill the ground in a few frames, even where frames are slow. */
const MOST_REQUESTS = 16;
const SURVEY_POLL_MS = 100;

/** One ground: its picture, and its meshes as they are wanted. */
export class Land {
  readonly heights: Heights;
  /** By block, from the south-west along each row, and then by level, from the finest. */
  readonly blocks: (Block | undefined)[][];
  private readonly pending = new Set<string>();
  private wanted: (readonly [block: number, level: number])[] = [];

  private constructor(
    readonly contest: Contest,
    /** Already lit, and north up. */
    readonly picture: ImageBitmap,
  ) {
    this.heights = new Heights(contest.points, contest.size_m);
    this.blocks = Array.from({ length: contest.blocks[0] * contest.blocks[1] }, () => []);
  }

  static async load(contest: Contest): Promise<Land> {
    const response = await request(addressOf("map.jpg", { ground: contest.ground }));
    return new Land(contest, await createImageBitmap(await response.blob()));
  }

  /** Resolves once every block's heights are roughly known, whatever is drawn. */
  async survey(): Promise<void> {
    const coarsest = this.contest.level_errors_m.length - 1;
    for (;;) {
      const missing = this.blocks.flatMap((levels, block) => (levels.length > 0 ? [] : block));
      if (missing.length === 0) return;
      this.want(missing.map((block) => [block, coarsest]));
      await pause(SURVEY_POLL_MS);
    }
  }

  /** In order of need. It replaces what was wanted before. */
  want(wanted: (readonly [block: number, level: number])[]): void {
    this.wanted = wanted;
    this.fetchMore();
  }

  private fetchMore(): void {
    for (const [block, level] of this.wanted) {
      if (this.pending.size >= MOST_REQUESTS) return;
      const across = this.contest.blocks[0];
      const path = `mesh/${block % across}/${Math.floor(block / across)}/${level}`;
      const levels = this.blocks[block];
      if (!levels || levels[level] || this.pending.has(path)) continue;
      this.pending.add(path);
      this.fetch(path, levels, level)
        .catch(() => pause(retryMs()))
        .then(() => {
          this.pending.delete(path);
          this.fetchMore();
        });
    }
  }

  private async fetch(path: string, levels: (Block | undefined)[], level: number): Promise<void> {
    const response = await request(addressOf(path, { ground: this.contest.ground }));
    const block = readBlock(await response.arrayBuffer());
    if (!levels.slice(0, level).some(Boolean)) this.heights.take(block);
    levels[level] = block;
  }
}
