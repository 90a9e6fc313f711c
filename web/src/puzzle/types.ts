// The shapes of what `crates/wasm/src/puzzle` sends. Lengths are in metres, and fuel in litres.

import type { Point } from "../canvas/point";

export type { Point };
export type Command = readonly [rotate: number, power: number];
/** The seven numbers of an input line. */
export type Shown = readonly [
  x: number,
  y: number,
  hSpeed: number,
  vSpeed: number,
  fuel: number,
  rotate: number,
  power: number,
];
export const SHOWN_NAMES = ["x", "y", "h_speed", "v_speed", "fuel", "rotate", "power"] as const;

export interface Settings {
  population: number;
  elite: number;
  tournament: number;
  mutation: number;
  patience: number;
}

export interface Rules {
  width: number;
  height: number;
  max_angle: number;
  max_turn: number;
  max_power: number;
  max_h_speed: number;
  max_v_speed: number;
  level_names: readonly string[];
  /** Those of the bot `genetic`. */
  settings: Settings;
}

export interface Ground {
  points: readonly Point[];
  flats: readonly (readonly [Point, Point])[];
}

export interface Level extends Ground {
  text: string;
  start: Shown;
}

export type Verdict =
  | "flying"
  | "landed"
  | "crashed_on_pad"
  | "crashed_off_pad"
  | "lost"
  | "timeout"
  | "bad_output"
  | "flooded"
  | "exited";

export interface Turn {
  /** Null if the bot failed in this turn. */
  command: Command | null;
  ms?: number;
  messages?: string;
}

/** All that a game is made from, besides its level and the reading of the rules. */
export interface Tape {
  bot: string;
  turns: readonly Turn[];
  forfeit: readonly [Verdict, reason: string] | null;
}

export interface Check {
  value: number;
  limit: number;
  passes: boolean;
}

export interface State {
  shown: Shown;
  exact: readonly [x: number, y: number, hSpeed: number, vSpeed: number];
  checks: readonly [hSpeed: Check, vSpeed: Check, rotate: Check];
}

export interface Game {
  /** At the start, and after each turn. */
  states: readonly [State, ...State[]];
  verdict: Verdict;
  reason: string;
  score: number;
}

export type PuzzleFile =
  | { kind: "level"; level: Level }
  | { kind: "commands"; commands: Command[] }
  | ({
      kind: "recording";
      level: Level;
      level_name: string;
      strict: boolean;
      replays_exactly: boolean;
    } & Tape);

export interface Way {
  corners: readonly Point[];
  length_m: number;
}

/** Distances to the pad, row by row from the lower left corner. NaN is no way. */
export interface Grid {
  columns: number;
  rows: number;
  spacing: number;
  values: Float32Array;
}

export interface Setup {
  level: string;
  strict: boolean;
  kind: "genetic" | "random";
  seed: number;
  settings: Settings;
}

export interface Flight {
  path: readonly Point[];
  score: number;
  landed: boolean;
}

export type Gene = readonly [turn: number, throttle: number];

export interface Portrait extends Flight {
  genes: readonly Gene[];
  commands: readonly Command[];
  repaired: boolean;
  verdict: Verdict;
  fuel: number;
  distance_m: number;
}

export interface Generation {
  /** Best first. */
  flights: readonly Flight[];
  champion: Portrait;
  rollouts: number;
}

/** One value for each generation. */
export interface Convergence {
  best: number[];
  median: number[];
  /** The most fuel of any landing so far, or NaN. */
  landing: number[];
}

export interface Mutation {
  /** Places among the genes: the first, and the one after the last. */
  from: number;
  to: number;
  change:
    | { kind: "tilt" | "throttle"; by: number }
    | { kind: "replace"; command: Command }
    | { kind: "delay" }
    | { kind: "skip" };
}

export interface Birth {
  /** The first parent's. */
  share: number;
  blended: Portrait;
  mutations: readonly Mutation[];
  child: Portrait;
}

export interface Family {
  parents: readonly [Portrait, Portrait];
  births: readonly [Birth, Birth];
}

export interface Solution {
  commands: readonly Command[];
  /** Null if it does not land. */
  fuel: number | null;
}
