import {
  add_file,
  catalogue,
  decode_text,
  describe_elevation,
  pilot_kind,
  Session,
} from "./generated/engine";
import { Runner, type Tick } from "./runner";
import type {
  AidRequest,
  Aids,
  Body,
  Frame,
  Input,
  PilotKind,
  Plots,
  ReplayInfo,
  ScenarioEntry,
  StartRequest,
  World,
} from "./types";

export interface Elevation {
  width: number;
  height: number;
  min_m: number;
  max_m: number;
  body: Body;
  latitude_deg: number;
  longitude_deg: number;
  regional: boolean;
}

export interface Preview extends World {
  start_height_m: number;
}

export interface Replay extends ReplayInfo {
  plots: Plots;
}

/** A flight that has just been made, opened or turned into a replay. */
export interface Loaded {
  world: World;
  tick: Tick;
  replay: Replay | null;
}

interface Flight {
  session: Session;
  world: World;
  runner: Runner;
}

/** Everything that the page can ask of the engine. It holds one flight at a time. */
export class EngineHost {
  private held: Flight | null = null;

  catalogue(): ScenarioEntry[] {
    return JSON.parse(catalogue());
  }

  addFile(name: string, bytes: Uint8Array): void {
    add_file(name, bytes);
  }

  describeElevation(name: string): Elevation {
    return JSON.parse(describe_elevation(name));
  }

  decodeText(bytes: Uint8Array): string {
    return decode_text(bytes);
  }

  pilotKind(toml: string): PilotKind {
    return pilot_kind(toml).replaceAll('"', "") as PilotKind;
  }

  /** The world that `request` would give, leaving the present flight alone. */
  preview(request: StartRequest): Preview {
    const session = new Session(JSON.stringify(request));
    try {
      const { height_m }: Frame = JSON.parse(session.frame());
      return { ...JSON.parse(session.world()), start_height_m: height_m };
    } finally {
      session.free();
    }
  }

  start(request: StartRequest, autopilot: PilotKind | null): Loaded {
    const session = new Session(JSON.stringify(request));
    if (autopilot) session.input(JSON.stringify({ autopilot } satisfies Input));
    return this.adopt(session);
  }

  open(recording: string): Loaded {
    return this.adopt(Session.open(recording));
  }

  rewind(): Loaded {
    this.flight.session.rewind();
    return this.loaded();
  }

  takeOver(): Loaded {
    this.flight.session.take_over();
    return this.loaded();
  }

  input(input: Input): void {
    this.flight.session.input(JSON.stringify(input));
  }

  run(elapsedS: number, warp: number, budgetMs?: number): Tick {
    return this.flight.runner.run(elapsedS, warp, budgetMs);
  }

  /** Works on the predictions for about a millisecond, and gives the latest. Null if no path lies ahead. */
  aids(request: AidRequest): Aids | null {
    return JSON.parse(this.flight.session.aids(JSON.stringify(request)));
  }

  /** The least fuel that lands this flight, where the planner's model applies. It can take a second. */
  optimumFuelKg(): number | null {
    return this.flight.session.optimum_fuel_kg() ?? null;
  }

  step(): Tick {
    return this.flight.runner.step();
  }

  seek(step: number): Tick {
    this.flight.session.seek(step);
    return this.flight.runner.rest();
  }

  recording(): string {
    return this.flight.session.recording();
  }

  link(): string {
    return this.flight.session.link();
  }

  private get flight(): Flight {
    if (!this.held) throw new Error("No flight has been started.");
    return this.held;
  }

  private adopt(session: Session): Loaded {
    const world: World = JSON.parse(session.world());
    this.held?.session.free();
    this.held = { session, world, runner: new Runner(session, world.step_s) };
    return this.loaded();
  }

  private loaded(): Loaded {
    const { session, world, runner } = this.flight;
    const info: ReplayInfo | null = JSON.parse(session.replay_info());
    if (!info) return { world, tick: runner.rest(), replay: null };
    const plots: Plots = JSON.parse(session.plots());
    return { world, tick: runner.rest(), replay: { ...info, plots } };
  }
}
