import {
  PuzzleField,
  PuzzleSearch,
  puzzle_best,
  puzzle_bound,
} from "../../engine/generated/engine";
import type { Convergence, Family, Generation, Grid, Setup, Solution } from "../types";

/** About what the bot `best` flies in its first turn. */
const BEST_ROLLOUTS = 500_000;
/** A long way to a generation is gone in legs, so that a change of mind is heard. */
const LEG_MS = 150;

/** A search is seeded, so any of its generations can be had again by starting over. */
class Run {
  readonly convergence: Convergence = { best: [], median: [], landing: [] };
  search: PuzzleSearch;
  private generation = 0;

  constructor(readonly setup: string) {
    this.search = new PuzzleSearch(setup);
  }

  /** Whether it got there in time. The first population is generation 1. */
  seek(generation: number, allowedMs: number): boolean {
    if (generation < this.generation) {
      this.search.free();
      [this.search, this.generation] = [new PuzzleSearch(this.setup), 0];
    }
    const until = performance.now() + allowedMs;
    while (this.generation < generation && performance.now() < until) {
      const [best = NaN, median = NaN, landing = NaN] = this.search.step();
      this.convergence.best[this.generation] = best;
      this.convergence.median[this.generation] = median;
      this.convergence.landing[this.generation++] = landing;
    }
    return this.generation === generation;
  }
}

export interface Progress {
  /** As far as this setup has ever been run. */
  convergence: Convergence;
  /** Null until it is reached: ask again. */
  generation: Generation | null;
}

/** The engine's slow work. It lives in a worker. */
export class Analyst {
  private readonly runs = new Map<"search" | "family", Run>();

  search(setup: Setup, generation: number): Progress {
    const run = this.run("search", setup);
    const isThere = run.seek(generation, LEG_MS);
    return {
      convergence: run.convergence,
      generation: isThere ? JSON.parse(run.search.generation()) : null,
    };
  }

  /** `places` are those of the parents in the generation's ranking, from 0. */
  family(setup: Setup, generation: number, places: readonly [number, number], litter: number) {
    const run = this.run("family", setup);
    run.seek(generation, Infinity);
    const family: Family = JSON.parse(run.search.family(...places, litter));
    const { flights }: Generation = JSON.parse(run.search.generation());
    return { family, flights };
  }

  grid(level: string, width: number, height: number, spacing: number): Grid {
    const [columns, rows] = [width / spacing + 1, height / spacing + 1];
    const field = new PuzzleField(level);
    const values = field.grid(columns, rows, spacing);
    field.free();
    return { columns, rows, spacing, values };
  }

  best(level: string, strict: boolean): Solution {
    return JSON.parse(puzzle_best(level, strict, BEST_ROLLOUTS));
  }

  bound(level: string): number {
    return puzzle_bound(level);
  }

  private run(purpose: "search" | "family", setup: Setup): Run {
    const [known, text] = [this.runs.get(purpose), JSON.stringify(setup)];
    if (known?.setup === text) return known;
    const run = new Run(text);
    known?.search.free();
    this.runs.set(purpose, run);
    return run;
  }
}
