import { galaxy_beacons, galaxy_map, Session, Universe } from "../../engine/generated/engine";
import type { Frame, Input, World } from "../../engine/types";
import { builtIn } from "../../flight/conditions";
import type { Line, Newcomer, Snapshot, Source, Status, SystemEntry, Wish } from "./types";

/** A flight that has ended on the ground. */
export interface Landing {
  world: World;
  frame: Frame;
}

/** The share of a tick's time after which orbit lines get the rest. */
const MOTION_SHARE = 0.6;

/** Everything that the universe view can ask of the engine. */
export class UniverseHost {
  private held: Universe | null = null;

  builtInNames(): string[] {
    return Universe.built_in_names();
  }

  /** Puts these, as one system, where the Sun is. A refusal leaves the present one alone. */
  open(sources: readonly Source[]): SystemEntry[] {
    const universe = new Universe(JSON.stringify(sources));
    this.held?.free();
    this.held = universe;
    return this.systems();
  }

  /** Works towards the wish for about `budgetMs`. */
  tick(wish: Wish, budgetMs: number): Snapshot {
    const { universe } = this;
    const startMs = performance.now();
    const hasTime = (share: number) => performance.now() - startMs < share * budgetMs;
    universe.wish(JSON.stringify(wish));
    while (!universe.work_on_motion() && hasTime(MOTION_SHARE));
    const status: Status = JSON.parse(universe.status());
    while (!universe.work_on_lines() && hasTime(1));
    const lines = Array.from(
      universe.lined_bodies(),
      (body): Line => ({ body, pointsM: universe.line_m(body) }),
    );
    return { ...status, systemsM: universe.systems_m(), bodiesM: universe.bodies_m(), lines };
  }

  /** What was assumed or left out in reading the sources. */
  notes(): string[] {
    return this.universe.notes();
  }

  readDate(text: string): number {
    return Universe.read_date(text);
  }

  add(newcomer: Newcomer): SystemEntry[] {
    this.universe.add(JSON.stringify(newcomer));
    return this.systems();
  }

  setMass(name: string, massKg: number): SystemEntry[] {
    this.universe.set_mass(name, massKg);
    return this.systems();
  }

  digest(): string {
    return this.universe.digest();
  }

  toml(): string {
    return this.universe.toml();
  }

  /** The autopilot's flight of a built-in scenario, to its end. */
  land(scenario: string): Landing {
    const session = new Session(JSON.stringify(builtIn(scenario)));
    try {
      session.input(JSON.stringify({ autopilot: "predictive" } satisfies Input));
      session.advance(Number.MAX_SAFE_INTEGER);
      return { world: JSON.parse(session.world()), frame: JSON.parse(session.frame()) };
    } finally {
      session.free();
    }
  }

  galaxy(side: number, beacons: number): { map: Uint8Array; beacons: Float32Array } {
    return { map: galaxy_map(side), beacons: galaxy_beacons(beacons) };
  }

  private systems(): SystemEntry[] {
    return JSON.parse(this.universe.systems());
  }

  private get universe(): Universe {
    if (!this.held) throw new Error("No system has been opened.");
    return this.held;
  }
}
