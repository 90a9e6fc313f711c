/** The JSON of `crates/wasm-workshop`. */

import type { Outcome } from "../../engine/types";

/** What is flown. */
export interface Conditions {
  /** A built-in name, `lesson-NAME`, or the text of a file. */
  scenario: { name: string } | { toml: string };
  rough: boolean;
  set: string[];
  /** As text, since JavaScript's numbers cannot hold 64 bits. */
  seed: string;
}

export type PilotSource = { script: string } | { kind: string } | { toml: string };
export type GoalSource = { name: "fuel" | "time" | "acceleration" } | { script: string };

/** What is wrong with a script. Lines and columns count from 1, and columns count code points. */
export interface Fault {
  message: string;
  line: number | null;
  column: number | null;
  /** The time in the flight, if it had begun. */
  time_s: number | null;
}

/** One of the names that scripts can use. */
export interface Word {
  name: string;
  /** What it follows after a dot. A free function has none. */
  owner: "lander" | "flight" | "vector" | "pid" | null;
  kind: "reading" | "control" | "function";
  /** As in `braking(throttle)`. */
  usage: string;
  about: string;
}

export interface Parameter {
  name: string;
  about: string;
  value: number;
  low: number;
  high: number;
  logarithmic: boolean;
  /** Where a script has the value, in UTF-16 units. Replace that text to change it. */
  from: number;
  to: number;
}

export interface Checked {
  parameters: Parameter[];
  fault: Fault | null;
}

export interface ScenarioEntry {
  name: string;
  title: string;
}

export interface Lesson {
  /** Its scenario is named `lesson-NAME`. */
  name: string;
  title: string;
  /** Paragraphs, with code in backticks. */
  brief: string;
  hint: string;
  /** What one flight must do, as words that follow "A flight passes if it". */
  mark: string;
  /** It is passed when `needed` of the flights 0 to `runs` - 1 pass. */
  runs: number;
  needed: number;
  /** The least mean fuel known to pass it, with seed 1. */
  best_fuel_kg: number;
  start: string;
  solution: string;
  /** A goal script, which also says which flights pass. */
  goal: string;
}

export interface Series {
  name: string;
  /** One for each of `time_s`; null where the script did not plot it. */
  values: (number | null)[];
}

export interface Flown {
  outcome: Outcome;
  /** Whether it passed the goal, and at what cost. */
  passed: boolean;
  cost: number | null;
  fault: Fault | null;
  /** At most about 3000. */
  time_s: number[];
  /** height_m, descent_rate_m_s, ground_speed_m_s, throttle, thrust_n, fuel_kg, acceleration_m_s2 */
  state: Series[];
  plots: Series[];
  phases: { time_s: number; height_m: number; phase: string; hindrance: string | null }[];
  printed: { time_s: number; text: string }[];
}

export interface SearchRequest {
  goal: GoalSource;
  search: "cma" | "genetic";
  /** Null for the command line's default. */
  generations: number | null;
  population: number | null;
  flights: number | null;
}

export interface Generation {
  best_fitness: number;
  median_fitness: number;
  best_cost: number | null;
  landed_share: number;
}

export interface SearchProgress {
  generations: number;
  history: Generation[];
  finished: boolean;
  steps: number;
  /** The best so far: a script with its values written in, or a pilot file. */
  best: PilotSource;
}

/** One candidate's descent. */
export interface Profile {
  passed: boolean;
  height_m: number[];
  descent_rate_m_s: number[];
}

export type Spread = Record<"mean" | "min" | "p5" | "p50" | "p95" | "max", number>;

/** It would hold 99% of the touchdowns, if they were normally distributed. */
export interface Ellipse {
  semi_major_m: number;
  semi_minor_m: number;
  /** Of the long axis, clockwise from north. */
  bearing_deg: number;
}

/** What the page uses of the JSON of `downrange trial`. */
export interface Summary {
  runs: number;
  landed: number;
  /** These three are over the flights that landed. */
  fuel_used_kg: Spread | null;
  time_s: Spread | null;
  peak_acceleration_m_s2: Spread | null;
  /** These three are over landings and crashes. */
  descent_rate_m_s: Spread | null;
  miss_m: Spread | null;
  ellipse: Ellipse | null;
  digest: string;
}

/** One flight of a trial. East and north are from the centre of the ellipse. */
export interface TrialFlight {
  flight: number;
  outcome: string;
  passed: boolean;
  /** Only for those that did not pass. */
  reason: string | null;
  east_m: number | null;
  north_m: number | null;
  fuel_used_kg: number;
  time_s: number;
  peak_acceleration_m_s2: number;
  descent_rate_m_s: number;
}

export interface TrialProgress {
  /** For the flights so far. */
  summary: Summary;
  passed: number;
  /** Over the flights that passed. */
  mean_fuel_used_kg: number | null;
  /** The first 2000, and then up to 200 more that did not pass. */
  flights: TrialFlight[];
  /** The target in the same frame, if there is one. */
  target: { east_m: number; north_m: number } | null;
}
