const SLOW_S = 1 / 42;
const FAST_S = 1 / 56;
/** Frames are judged in spells of this length. */
const SPELL_S = 0.75;

/** One number from 0 to 1 that follows the frame rate, and the settings that follow from it. */
export class Quality {
  private adapted = 0.75;
  private fixed: number | null = null;
  private spellS = 0;
  private longestS = 0;
  private frames = 0;
  /** Fast spells in a row, and how many it takes to try more. A failed try raises that. */
  private fastSpells = 0;
  private patience = 2;
  private climbed = false;
  /** Sixtieths of a second that a frame may take: 2 where the display is held to 30 Hz. */
  private beats = 1;

  get level(): number {
    return this.fixed ?? this.adapted;
  }

  get mostPixels(): number {
    return 160e3 * 28 ** this.level;
  }

  /** For the chunk planner. */
  get detail(): number {
    return 0.45 + 0.65 * this.level;
  }

  /** Meshes are thinned until their squares are nearly this wide. */
  get squarePixels(): number {
    return 10 + 36 * (1 - this.level) ** 3;
  }

  /** Whether the ground goes without its fine grain and soft shadows. */
  get plain(): boolean {
    return this.level < 0.2;
  }

  get mostTexels(): number {
    return this.level < 0.3 ? 65 : this.level < 0.85 ? 129 : 257;
  }

  /** The share of dust and smoke that is drawn. */
  get particles(): number {
    return 0.4 + 0.6 * this.level;
  }

  fix(level: number | null): void {
    this.fixed = level === null || Number.isNaN(level) ? null : Math.min(Math.max(level, 0), 1);
  }

  /** Takes the real time between two drawn frames. */
  observe(frameS: number): void {
    this.spellS += frameS;
    this.longestS = Math.max(this.longestS, frameS);
    this.frames++;
    if (this.spellS < SPELL_S || this.frames < 3) return;
    // Without the longest, so that one stall or a hidden tab counts for nothing.
    const realS = (this.spellS - this.longestS) / (this.frames - 1);
    // Exactly 30 Hz even at the bottom is a power saver's cap, which a plainer picture cannot lift.
    if (this.adapted === 0 && Math.abs(30 * realS - 1) < 0.03) this.beats = 2;
    if (realS < FAST_S) this.beats = 1;
    const meanS = realS / this.beats;
    this.spellS = this.longestS = this.frames = 0;
    this.fastSpells = meanS < FAST_S ? this.fastSpells + 1 : 0;
    if (meanS > SLOW_S) {
      this.adapted = Math.max(this.adapted - (meanS > 3 * SLOW_S ? 0.375 : 0.125), 0);
      if (this.climbed) this.patience = Math.min(4 * this.patience, 128);
      this.climbed = false;
    } else if (this.fastSpells >= this.patience) {
      this.adapted = Math.min(this.adapted + 0.125, 1);
      this.fastSpells = 0;
      this.climbed = true;
    }
  }
}
