/**
 * What the engine (crates/wasm) takes and gives, as JSON. Units are SI and in the names.
 * Vectors are planet-fixed: z is the north pole, x is longitude 0 and y is 90 degrees east.
 */

export type Vector = readonly [number, number, number];
export type Body = "mars" | "moon";
export type PilotKind = "none" | "classic" | "pid" | "predictive" | "pinpoint" | "orbit";
export type ParachuteState = "none" | "stowed" | "open" | "lost";
/** Where the engine points when the stick is let go. `free` stays where it was turned to. */
export type Hold = "up" | "retrograde" | "prograde" | "free";

export interface ScenarioEntry {
  name: string;
  title: string;
  body: Body;
  height_m: number;
  in_orbit: boolean;
  has_terrain: boolean;
  /** Its ground is a drawn outline, which only the side view can show. */
  has_outline: boolean;
  has_target: boolean;
  /** The other body that it starts from, if it is a transfer. */
  departs_from: string | null;
}

/** A file that a scenario may name: elevations, their label, or a colour map. */
export interface GroundFile {
  name: string;
  bytes: Uint8Array;
}

export interface StartRequest {
  /** A built-in name, or the text of a scenario file. */
  scenario: { name: string } | { toml: string };
  rough: boolean;
  /** As for `--set`, such as `wind.speed_m_s=0`. */
  set: readonly string[];
  /** Decimal digits, since seeds have 64 bits. */
  seed: string;
  /** The text of a pilot file. It is what engaging an autopilot of its kind flies. */
  pilot_toml: string | null;
}

/** What `downrange play` asks of the page, in `launch.json` beside it. */
export interface Launch {
  /** Set by the arena's server. */
  arena?: boolean;
  /** Null shows the first screen. */
  start: StartRequest | null;
  /** Engaged from the first step. */
  autopilot: PilotKind | null;
  /** The address, relative to the page, of a recording to open. */
  recording: string | null;
  /** Each has the name that the scenario knows it by, and an address relative to the page. */
  files: readonly { name: string; url: string }[];
  /** Opens the puzzle's debugger in place of all that. */
  puzzle?: PuzzleLaunch | null;
  /** Or the workshop, with a pilot's script if there is one, on the scenario of `start`. */
  workshop?: { name: string | null; script: string | null } | null;
  /** Or the universe view, on built-in systems by their names and files with their texts. */
  sky?: readonly { name: string; text: string | null }[];
}

/** With neither a level nor a recording, the debugger chooses a level. */
export interface PuzzleLaunch {
  name: string;
  /** The text of a level file. */
  level: string | null;
  /** The address, relative to the page, of a puzzle's recording. */
  recording: string | null;
}

/** A change of the controls. It holds from the next step until it is changed again. */
export type Input =
  /** From 0 to 100. An engaged autopilot overrules throttle, steer and hold. */
  | { throttle: number }
  /** East and north, each from -100 to 100: leans that way in a hold, and turns that way in `free`. */
  | { steer: readonly [number, number] }
  | { hold: Hold }
  /** Points the engine this way, in the `free` hold. Inertial; whole numbers up to 10,000. */
  | { point: Vector }
  /** Moves the target. Latitude and longitude, in whole ten-millionths of a degree. */
  | { target: readonly [number, number] }
  | "parachute"
  | { autopilot: PilotKind | null };

export interface Outcome {
  outcome:
    | "landed"
    | "crashed"
    | "collided"
    | "in_orbit"
    | "time_limit"
    | "unstable"
    | "pilot_failed"
    | "stopped";
  /** The cause, with its value and limit. */
  reason: string;
  time_s: number;
  height_m: number;
  descent_rate_m_s: number;
  ground_speed_m_s: number;
  tilt_deg: number;
  slope_deg: number;
  fuel_used_kg: number;
  fuel_left_kg: number;
  peak_acceleration_m_s2: number;
  latitude_deg: number;
  longitude_deg: number;
  delta_v_used_m_s: number;
  /** Over the ground from the target, if there is one. */
  miss_m: number | null;
  parachute: ParachuteState;
  steps: number;
  digest: string;
}

/** Lines of points, as x and y in turn, planet-fixed. */
export interface OutlineShape {
  /** Closed, anticlockwise. */
  ground_m: number[];
  /** The stretches of it that are marked as pads. */
  pads_m: number[][];
}

/** The system that a flight takes place in. */
export interface FlightSky {
  /** The planet's x, y and z at time 0, in the axes of the stars. */
  axes: readonly [Vector, Vector, Vector];
  /** All but the planet. */
  bodies: readonly { name: string; radius_m: number }[];
  /** Which of them is the Sun, and whether the scene is lit from there. */
  sun: number;
  gives_light: boolean;
}

/** What stays the same through a flight. */
export interface World {
  title: string;
  /** The whole scenario, from which a terrain worker makes the same ground. */
  scenario_toml: string;
  seed: string;
  body: Body;
  radius_m: number;
  /** False where the ground is a smooth sphere. */
  has_terrain: boolean;
  /** The ground is this much above the terrain, or above the datum where there is none. */
  ground_offset_m: number;
  /** The levelled landing site, if there is one. */
  pad: { position_m: Vector; radius_m: number } | null;
  /** Where the ground is a drawn outline, in the plane z = 0. */
  outline: OutlineShape | null;
  colour_map: { file: string; centre_longitude_deg: number } | null;
  mu_m3_s2: number;
  spin_rad_s: number;
  surface_gravity_m_s2: number;
  atmosphere: { surface_density_kg_m3: number; scale_height_m: number; top_m: number } | null;
  has_wind: boolean;
  engine_delay_s: number;
  engine_lag_s: number;
  fuel_kg: number;
  unlimited_fuel: boolean;
  dry_mass_kg: number;
  max_thrust_n: number;
  step_s: number;
  touchdown: {
    height_m: number;
    max_descent_rate_m_s: number;
    max_ground_speed_m_s: number;
    /** Null where attitude is ideal, and tilt does not count. */
    max_tilt_deg: number | null;
    max_slope_deg: number;
  };
  sky: FlightSky | null;
  start_m: Vector;
  /** How the autopilot does on this very flight, and where it comes down. Null if that takes too long. */
  par: { outcome: Outcome; site_m: Vector } | null;
}

/** The true state after one step. */
export interface Frame {
  step: number;
  time_s: number;
  /** How far the planet has turned about z since time 0. */
  planet_angle_rad: number;
  position_m: Vector;
  /** Over the ground. */
  velocity_m_s: Vector;
  /** The unit vector along which the engine pushes: the lander's own up. */
  thrust_direction: Vector;
  wind_m_s: Vector;
  /** The unit normal of the ground below. */
  ground_normal: Vector;
  latitude_deg: number;
  longitude_deg: number;
  height_m: number;
  altitude_m: number;
  descent_rate_m_s: number;
  ground_speed_m_s: number;
  airspeed_m_s: number;
  slope_deg: number;
  density_kg_m3: number;
  fuel_kg: number;
  /** As commanded, from 0 to 1. */
  throttle: number;
  /** As delivered after dead time and lag, from 0 to about 1. */
  thrust_share: number;
  /** The throttle that would carry the weight. */
  hover_throttle: number;
  /** Thrust and drag, without gravity. */
  acceleration_m_s2: number;
  parachute: ParachuteState;
  parachute_safe: boolean;
  /** On the ground. */
  target_m: Vector | null;
  /** Where the bodies of the world's sky are. */
  bodies_m: readonly Vector[] | null;
  hold: Hold;
  autopilot: PilotKind | null;
  phase: string;
  hindrance: string | null;
  /** Time warp should not exceed this, so that it eases off before the ground. At least 1. */
  max_warp: number;
  /** Set in the last frame only. */
  outcome: Outcome | null;
}

/** Columns of equal length over the flight so far, thinned to at most about 3000 rows. */
export interface Plots {
  time_s: number[];
  height_m: number[];
  descent_rate_m_s: number[];
  ground_speed_m_s: number[];
  throttle: number[];
  acceleration_m_s2: number[];
  fuel_kg: number[];
  phases: { time_s: number; height_m: number; phase: string; hindrance: string | null }[];
}

/** A whole flight that can be watched and scrubbed. */
export interface ReplayInfo {
  outcome: Outcome;
  /** False if this engine flies it differently; frames then come from its stored samples. */
  faithful: boolean;
}

/** Which aids to work out, and for what throttle. */
export interface AidRequest {
  coast: boolean;
  hardest_braking: boolean;
  nearest_landing: boolean;
  last_burn: boolean;
  /** What the last burn is to be flown at, from 0.01 to 1. */
  throttle: number;
}

/** Up to about 200 points, as x, y and z in turn. It starts at the lander. */
export type Path = readonly number[];

/** A moment on a predicted path. */
export interface Waypoint {
  /** On the flight's clock, so that a countdown is this less the frame's time. */
  time_s: number;
  site_m: Vector;
  height_m: number;
  /** Over the ground. */
  speed_m_s: number;
}

/** The orbit that gravity alone would give. It is always up to date. */
export interface Conic {
  kind: "ellipse" | "parabola" | "hyperbola" | "radial";
  eccentricity: number;
  /** From the planet's centre. */
  periapsis_m: number;
  apoapsis_m: number | null;
  periapsis_altitude_m: number;
  apoapsis_altitude_m: number | null;
  period_s: number | null;
  energy_j_kg: number;
  /** Where the apsides are, with the planet turned as it is now. Null for a near circle. */
  periapsis_site_m: Vector | null;
  apoapsis_site_m: Vector | null;
}

/**
 * The predictions. Each is null if it was not asked for, is not ready or does not exist.
 * A path that ends on or over the ground shows the track over the turning planet. One that
 * does not is the inertial orbit, with the planet turned as it is now.
 */
export interface Aids {
  /** The step that these are for. */
  step: number;
  conic: Conic;
  /** Null with unlimited fuel. */
  delta_v_left_m_s: number | null;
  coast: { path_m: Path; impact: Waypoint | null } | null;
  /** Full thrust against the motion, from now. */
  hardest_braking: {
    path_m: Path;
    end: Waypoint;
    ending: "stops" | "hits_ground" | "runs_dry" | "time_limit";
  } | null;
  nearest_landing: {
    path_m: Path;
    end: Waypoint;
    fuel_used_kg: number;
    /** What to do now to follow it. */
    direction: Vector;
    throttle: number;
  } | null;
  /** Hold retrograde, and burn at the request's throttle from here: it stops just above the ground. */
  last_burn: (Waypoint & { throttle: number; stop: Waypoint }) | null;
  /** Why there is none, as words such as "it is too late to stop at this throttle". */
  no_last_burn: {
    cause: "no_impact" | "too_far" | "not_needed" | "too_late" | "no_fuel";
    reason: string;
  } | null;
  no_nearest_landing: string | null;
  /** Whether some prediction is still being worked out for the first time, or for a new throttle. */
  pending: boolean;
}
