/** What the universe's engine (crates/wasm/src/universe) takes and gives. Units are SI. */

/** A built-in system by its name, or a file with its text. */
export interface Source {
  name: string;
  text: string | null;
}

export interface Member {
  name: string;
  mu_m3_s2: number;
  mass_kg: number;
  radius_m: number;
  is_star: boolean;
  /** The place in the roster of the body that it orbits. Null for a barycentre, or for none. */
  primary: number | null;
  /** What it orbits, in words. */
  orbits: string | null;
  period_s: number | null;
  eccentricity: number | null;
}

/** One of the galaxy's systems, as it was when it was made or last changed. */
export interface SystemEntry {
  name: string;
  /** Of its heaviest body. */
  mu_m3_s2: number;
  /** From the barycentre, to take in all of its orbits. */
  extent_m: number;
  /** The normal of the plane that most of its motion is in, in its own axes. */
  north: [number, number, number];
  /** A rate at which it is worth watching, in seconds a second. */
  pace: number;
  epoch_s: number;
}

export interface Notice {
  text: string;
  /** After a collision, the body that is gone and the one that it is now part of. */
  merged: [gone: string, into: string] | null;
}

export interface Wish {
  system: number;
  time_s: number;
  /** Lines are drawn as seen from this body; with null, each about what its body orbits. */
  frame: string | null;
  /** It has a line however many bodies there are. */
  favourite: string | null;
  lines: boolean;
}

export interface Status {
  system: number;
  time_s: number;
  date: string;
  /** False if the engine has yet to reach the time that was wished for. */
  arrived: boolean;
  /** Why the motion cannot go on. */
  halt: string | null;
  /** Null where it has not been worked out again. */
  roster: Member[] | null;
  notices: Notice[];
}

export interface Line {
  body: number;
  /** As x, y and z in turn, from where the body is now, in the system's axes. */
  pointsM: Float64Array;
}

export interface Snapshot extends Status {
  /** Of each system, from the galaxy's centre. */
  systemsM: Float64Array;
  /** Of each body and then the barycentre, in the system's frame. */
  bodiesM: Float64Array;
  lines: Line[];
}

/** A body to add, on an orbit about another. */
export interface Newcomer {
  name: string;
  mass_kg: number;
  about: string;
  distance_m: number;
  /** 1 for a circle. */
  speed_share: number;
  tilt_deg: number;
}
