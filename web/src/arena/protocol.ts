/** What the server says and hears. See crates/arena/src/messages, whose comments give the meanings. */

export const PROTOCOL = 1;
export const TICKS_PER_S = 10;
export const CRAFT_PER_TEAM = 3;
export const PAD_SIDE_M = 30;

/** East, north and up, from the map's south-west corner. */
export type Place = readonly [x: number, y: number, z: number];
export type Rgb = readonly [red: number, green: number, blue: number];

export interface Contest {
  protocol: number;
  id: string | number;
  name: string;
  role: "server" | "relay" | "replay" | "editor";
  teams: readonly string[];
  end_tick: number | null;
  lockstep: boolean;
  port: number | null;
  practice_token: string | null;
  /** Changes when the ground or the water does. */
  ground: string;
  size_m: number;
  blocks: readonly [east: number, north: number];
  level_errors_m: readonly number[];
  points: readonly [columns: number, rows: number];
  /** The file that the editor saves to. */
  file?: string;
}

export interface Spot {
  readonly x_m: number;
  readonly y_m: number;
}

export interface Pad extends Spot {
  readonly z_m: number;
  readonly fuel: boolean;
}

export interface Landmark extends Spot {
  readonly kind: "building" | "tower" | "light";
  readonly z_m: number;
  readonly width_m: number;
  readonly length_m?: number;
  readonly height_m: number;
  readonly heading_deg: number;
  readonly colour: Rgb;
}

export interface BlindZone extends Spot {
  readonly radius_m: number;
}

export interface MapFile {
  readonly format: number;
  readonly seed: number;
  readonly elevation?: { file: string };
  readonly water_m: number;
  readonly blind_zone?: BlindZone;
  readonly pads: readonly Pad[];
  readonly objects: readonly Landmark[];
}

export interface Job {
  id: number;
  from: number;
  to: number;
  cargo_kg: number;
  pay: number;
  deadline_tick: number;
}

export interface Contract extends Job {
  loaded: boolean;
}

export type Status = "landed" | "flying" | "crashed";
export type Phase = "running" | "paused" | "finished";
export type MissionKind = "lift_off" | "hover" | "turn" | "fly_to" | "land" | "deliver";

export interface Attitude {
  pitch_deg: number;
  roll_deg: number;
  heading_deg: number;
}

/** What a snapshot and an observation both say. The blind zone hides position and velocity. */
export interface CraftState extends Attitude {
  status: Status;
  position_m?: Place;
  velocity_m_s?: Place;
  fuel_kg: number;
  job?: Contract;
}

export interface CraftView extends CraftState {
  mode: "controls" | "assist" | "failsafe";
  connected: boolean;
}

export interface Standing {
  score: number;
  deliveries: number;
  crashes: number;
}

export type Happening = { tick: number; craft: number } & (
  | { event: "took" | "loaded" | "reset" }
  | { event: "refused"; reason: string }
  | { event: "delivered"; pay: number }
  | { event: "failed"; fine: number }
  | { event: "mission_passed"; mission: MissionKind; pay: number }
  | { event: "crashed"; cause: string; speed_m_s?: number; limit_m_s?: number; fine: number }
);

export interface Snapshot {
  tick: number;
  phase: Phase;
  notice: string | null;
  teams: readonly Standing[];
  craft: readonly CraftView[];
  news: readonly Happening[];
}

/** `state` is an index of `TRACE_STATES`. */
export type Trace = readonly [x: number, y: number, z: number, heading: number, state: number];
export const TRACE_STATES = ["landed", "flying", "loaded", "crashed"] as const;

export interface PastFrame {
  tick: number;
  scores: readonly number[];
  craft: readonly (Trace | null)[];
}

export interface Membership {
  team: number;
  name: string;
  craft: readonly number[];
}

export interface Controls {
  collective: number;
  pitch: number;
  roll: number;
  pedal: number;
}

export interface Assist {
  pitch_deg: number;
  roll_deg: number;
  climb_m_s: number;
  turn_deg_s: number;
}

export interface Mission {
  name: MissionKind;
  pay: number;
  heading_deg?: number;
  point_m?: Place;
  pad?: number;
}

export interface Observation extends CraftState, Assist {
  tick: number;
  pad?: number;
  altitude_m: number;
  height_m: number;
  airspeed_m_s: readonly [ahead: number, right: number];
  helm: { mode: CraftView["mode"]; wanted?: Assist; output: Controls };
  score: number;
  mission?: Mission;
  events?: readonly Happening[];
  offers?: readonly Job[];
}

export type Steering = ({ type: "assist" } & Assist) | ({ type: "controls" } & Controls);
export type Command =
  (Steering & { tick: number }) | { type: "take"; job: number } | { type: "abandon" };

export interface Welcome {
  craft: number;
  tank_kg: number;
  lockstep: boolean;
}
