/** How far it backs off to cross a gap: van Wijk and Nuij's rho, squared. */
const RHO2 = 2.4;

const RUN_UP_S = 1.6;

/** From 0 to 1 as `time` is, at a steady pace but for `runUp` of the time at each end. */
function cruise(time: number, runUp: number): number {
  if (time > 0.5) return 1 - cruise(1 - time, runUp);
  return (time < runUp ? time ** 2 / (2 * runUp) : time - runUp / 2) / (1 - runUp);
}

export interface Leg {
  /** Of the camera from what it looks at. */
  distanceM: number;
  /** Whether the nearer end of the way is the last. */
  isArriving: boolean;
  /** The share of the way from the nearer end, which keeps its digits however small it is. */
  share: number;
}

/**
 * A flight that backs off, crosses and closes in so that the picture moves evenly throughout
 * (van Wijk and Nuij, "Smooth and efficient zooming and panning", 2003).
 */
export class Voyage {
  readonly durationS: number;
  private readonly gapM: number;
  private readonly start: number;
  private readonly end: number;

  constructor(
    private readonly fromM: number,
    private readonly toM: number,
    gapM: number,
  ) {
    // With no gap at all the formulas have no limit to work with.
    this.gapM = Math.max(gapM, 1e-6 * Math.min(fromM, toM));
    const [widening, span] = [(toM - fromM) * (toM + fromM), RHO2 * this.gapM];
    this.start = -Math.asinh((widening + span * span) / (2 * fromM * span));
    this.end = -Math.asinh((widening - span * span) / (2 * toM * span));
    this.durationS = 0.7 + 0.75 * (this.end - this.start) ** 0.78;
  }

  at(elapsedS: number): Leg {
    const time = Math.min(elapsedS / this.durationS, 1);
    const progress = cruise(time, Math.min(RUN_UP_S / this.durationS, 0.5));
    const [done, left] = [progress, 1 - progress].map((part) => part * (this.end - this.start));
    const bend = Math.cosh(this.start + (done ?? 0));
    const shareOf = (endM: number, part = 0) =>
      (endM * Math.sinh(part)) / (RHO2 * bend * this.gapM);
    const [gone, toGo] = [shareOf(this.fromM, done), shareOf(this.toM, left)];
    return {
      distanceM: time === 1 ? this.toM : (this.fromM * Math.cosh(this.start)) / bend,
      isArriving: toGo < gone,
      share: Math.min(gone, toGo),
    };
  }
}
