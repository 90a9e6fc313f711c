import { DAY_S, YEAR_S } from "./units";

/** In seconds a second. */
const RATES = [
  ...[1, 10, 60, 600, 3600, 6 * 3600],
  ...[1, 3, 10, 30, 100].map((days) => days * DAY_S),
  ...[1, 3, 10, 30, 100, 1000].map((years) => years * YEAR_S),
];
/** Over about this long, a shortfall is averaged before it is reported. */
const MEMORY_S = 0.7;

/** Turns real time into the time that is wished of the engine. */
export class Clock {
  isPaused = false;
  isBackwards = false;
  /** The view may hold the rate down to this. */
  mostRate = Number.POSITIVE_INFINITY;
  /** A date that is being travelled to. */
  goalS: number | null = null;
  /** What the engine really does, where that is clearly less than is wished. */
  reachedRate: number | null = null;
  private notch = 0;
  private timeS = 0;
  private recent = { realS: 0, wishedS: 0, passedS: 0 };

  get chosenRate(): number {
    return RATES[this.notch] ?? 1;
  }

  get rate(): number {
    return this.isPaused ? 0 : Math.min(this.chosenRate, this.mostRate);
  }

  shift(notches: number): void {
    this.notch = Math.min(Math.max(this.notch + notches, 0), RATES.length - 1);
  }

  /** Takes the fastest rate that is not above this one. */
  choose(rate: number): void {
    this.notch = Math.max(
      RATES.findLastIndex((each) => each <= rate),
      0,
    );
  }

  wishS(elapsedS: number): number {
    return this.goalS ?? this.timeS + (this.isBackwards ? -1 : 1) * this.rate * elapsedS;
  }

  /** Takes the engine's answer to a wish. Time that it could not make is not owed. */
  reach(wishedS: number, timeS: number, arrived: boolean, elapsedS: number): void {
    const { recent } = this;
    const kept = this.goalS === null && this.rate > 0 ? Math.exp(-elapsedS / MEMORY_S) : 0;
    recent.realS = kept * (recent.realS + elapsedS);
    recent.wishedS = kept * (recent.wishedS + Math.abs(wishedS - this.timeS));
    recent.passedS = kept * (recent.passedS + Math.abs(timeS - this.timeS));
    const isShort = recent.passedS < 0.85 * recent.wishedS;
    this.reachedRate = isShort ? recent.passedS / recent.realS : null;
    this.timeS = timeS;
    if (arrived && wishedS === this.goalS) this.goalS = null;
  }
}
