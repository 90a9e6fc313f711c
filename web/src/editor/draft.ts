/** A world that is being edited, and the engine's functions for it (crates/wasm/src/outline.rs). */

import {
  draft_toml,
  fitting_pad_m,
  nearest_ground,
  open_draft,
  seeded_points,
  survey_draft,
} from "../engine/generated/engine";
import type { OutlineShape } from "../engine/types";

export type Pair = readonly [x: number, y: number];

export interface ControlPoint {
  readonly x_m: number;
  readonly y_m: number;
  readonly hardness: number;
  /** The width of the pad round it, or 0. */
  readonly pad_m: number;
}

/** It need not be valid. */
export interface Draft {
  /** The scenario that was opened. Every key that is not edited comes from it. */
  readonly base: string;
  readonly name: string;
  readonly points: readonly ControlPoint[];
  /** Where a circular orbit starts, in place of the base's own start. */
  readonly start_m: Pair | null;
}

/** What can be taken hold of: a point by its index, or the start. */
export type Handle = number | "start";

/** Lines are x and y in turn. */
export interface Survey {
  shape: OutlineShape;
  /** The point whose pad is the scenario's target. */
  target_point: number | null;
  /** The stretches that are gentle enough to land on. */
  gentle_m: number[][];
  gentle_share: number;
  max_slope_deg: number;
  radius_m: number;
  start_m: Pair;
  start_altitude_m: number;
  /** A start whose circular orbit clears every peak. */
  clear_start_m: Pair;
  /** The path from the start with the engine off. */
  coast_m: number[];
  coast_hits: boolean;
  period_s: number | null;
  /** Why it cannot be flown or saved. */
  problem: { text: string; at_m: Pair | null; points: number[]; is_start: boolean } | null;
  min_points: number;
  max_points: number;
  max_hardness: number;
}

/** Null gives `moonlet`. */
export function openDraft(toml: string | null): Draft {
  return JSON.parse(open_draft(toml));
}

export function surveyOf(draft: Draft): Survey {
  return JSON.parse(survey_draft(JSON.stringify(draft)));
}

export function tomlOf(draft: Draft): string {
  return draft_toml(JSON.stringify(draft));
}

export function seededPoints(draft: Draft, seed: number): ControlPoint[] {
  return JSON.parse(seeded_points(JSON.stringify(draft), seed));
}

/** With the index that a new point for that stretch should have. Null if there is no curve. */
export function nearestGround(draft: Draft, atM: Pair): { at_m: Pair; index: number } | null {
  return JSON.parse(nearest_ground(JSON.stringify(draft.points), ...atM));
}

export function fittingPadM(draft: Draft, index: number): number {
  return fitting_pad_m(JSON.stringify(draft.points), index);
}
