import type { Frame } from "./types";

/** The part of a session that time acts on. */
export interface Steppable {
  advance(steps: number): number;
  frame(): string;
}

/** The last two states, and where between them the display is. */
export interface Tick {
  previous: Frame;
  current: Frame;
  blend: number;
  /** The warp that was really flown. */
  warp: number;
  heldBy: "ground" | "computer" | null;
}

/** A stall or a hidden tab costs no more flight than this, so nobody comes back to a crater. */
export const LONGEST_FRAME_S = 0.25;
/** `max_warp` is read again after this much real time. */
const SLICE_S = 1 / 60;
/** Keeps a sum of frame times, such as six sixtieths, from falling just short of a step. */
const ROUNDING_STEPS = 1e-6;

/** Turns real time into whole steps. Warp runs more steps, never longer ones. */
export class Runner {
  private previous: Frame;
  private current: Frame;
  private owedSteps = 0;

  constructor(
    private readonly session: Steppable,
    private readonly stepS: number,
  ) {
    this.current = this.read();
    this.previous = this.current;
  }

  /** Flies `elapsedS` of real time, giving up on the rest once `budgetMs` has been spent. */
  run(elapsedS: number, warp: number, budgetMs = Number.POSITIVE_INFINITY): Tick {
    const deadline = performance.now() + budgetMs;
    const wholeS = Math.min(Math.max(elapsedS, 0), LONGEST_FRAME_S);
    let leftS = wholeS;
    let allowed = Math.min(warp, this.current.max_warp);
    while (leftS > 0 && !this.current.outcome) {
      allowed = Math.min(warp, this.current.max_warp);
      const sliceS = Math.min(leftS, SLICE_S);
      leftS -= sliceS;
      this.owedSteps += (sliceS * allowed) / this.stepS;
      const steps = Math.floor(this.owedSteps + ROUNDING_STEPS);
      this.owedSteps -= steps;
      this.fly(steps);
      if (warp > 1 && leftS > SLICE_S && performance.now() > deadline) {
        return this.tick(allowed * (1 - leftS / wholeS), "computer");
      }
    }
    return this.tick(allowed, allowed < warp ? "ground" : null);
  }

  /** Flies exactly one step, and shows its end. */
  step(): Tick {
    this.fly(1);
    return this.rest();
  }

  /** Shows the session as it stands, after something other than time has moved it. */
  rest(): Tick {
    this.current = this.read();
    this.previous = this.current;
    this.owedSteps = 0;
    return this.tick(0, null);
  }

  private fly(steps: number): void {
    if (steps < 1) return;
    const skipped = steps > 1 ? this.session.advance(steps - 1) : 0;
    this.previous = skipped > 0 ? this.read() : this.current;
    this.session.advance(1);
    this.current = this.read();
  }

  private read(): Frame {
    return JSON.parse(this.session.frame()) as Frame;
  }

  private tick(warp: number, heldBy: Tick["heldBy"]): Tick {
    const blend = this.current.outcome ? 1 : Math.max(this.owedSteps, 0);
    return { previous: this.previous, current: this.current, blend, warp, heldBy };
  }
}
