import { complain, toast } from "../design/toast";
import type { Engine } from "../engine/client";
import type { Loaded } from "../engine/host";
import type { Tick } from "../engine/runner";
import type { Input, PilotKind, ScenarioEntry, StartRequest } from "../engine/types";
import { builtIn, NEWCOMER_SCENARIO } from "./conditions";
import { HeightWarp } from "./heightWarp";

export type Mode = "title" | "live" | "replay";

export const WARPS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 50, 100, 1000, 10_000] as const;
/** The ground holds warp to this about half a minute before a fall would end. */
const LEAST_HELD_WARP = 8;

/** The autopilot to offer on another scenario: one that lands, and `pinpoint` just for a target. */
export function suitedPilot(present: PilotKind, hasTarget: boolean): PilotKind {
  if (hasTarget) return "pinpoint";
  return present === "pinpoint" || present === "orbit" ? "predictive" : present;
}

/** Which flight is on, and how its time passes. */
export class Director {
  mode: Mode = "title";
  flight: Loaded | null = null;
  paused = false;
  warp = 1;
  readonly heightWarp = new HeightWarp();
  /** What a restart flies. */
  request: StartRequest = builtIn(NEWCOMER_SCENARIO);
  /** The autopilot that the switch engages. */
  pilot: PilotKind = "predictive";
  /** The engine's time for one frame, past which warp gives way. */
  budgetMs = 25;
  private startedWith: PilotKind | null = null;
  private loads = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private running: Promise<void> | null = null;
  private unflownS = 0;
  private wantedStep: number | null = null;

  /** `prepare` is awaited before a flight is shown; `fresh` says that its world is new. */
  constructor(
    readonly engine: Engine,
    private readonly prepare: (flight: Loaded, mode: Mode, fresh: boolean) => Promise<void>,
    private readonly catalogue: readonly ScenarioEntry[] = [],
  ) {}

  get loading(): boolean {
    return this.loads > 0;
  }

  /** Whether the controls act on anything. */
  get flying(): boolean {
    return this.mode === "live" && !this.loading && !this.flight?.tick.current.outcome;
  }

  /** The chosen warp, times what the height adds. */
  get wantedWarp(): number {
    const { flight, mode, warp, heightWarp } = this;
    if (!flight || mode === "title") return warp;
    return warp * heightWarp.factor(flight.tick.current, flight.world);
  }

  showTitle(): Promise<void> {
    return this.start(builtIn(NEWCOMER_SCENARIO), "predictive", "title");
  }

  start(request: StartRequest, autopilot: PilotKind | null, mode: Mode = "live"): Promise<void> {
    return this.load(mode, true, async () => {
      const flight = await this.engine.call("start", request, autopilot);
      const isNew = JSON.stringify(request.scenario) !== JSON.stringify(this.request.scenario);
      if (isNew && !request.pilot_toml) this.pilot = this.pilotFor(request);
      this.request = request;
      this.startedWith = mode === "live" ? autopilot : null;
      if (this.startedWith && this.startedWith !== "none") this.pilot = this.startedWith;
      return flight;
    });
  }

  restart(): Promise<void> {
    return this.start(this.request, this.startedWith);
  }

  open(recording: string): Promise<void> {
    return this.load("replay", true, async () => {
      const flight = await this.engine.call("open", recording);
      const { scenario_toml: toml, seed } = flight.world;
      this.request = { scenario: { toml }, rough: false, set: [], seed, pilot_toml: null };
      this.startedWith = null;
      return flight;
    });
  }

  watchReplay(): Promise<void> {
    return this.load("replay", false, () => this.engine.call("rewind"));
  }

  takeOver(): Promise<void> {
    return this.load("live", false, () => this.engine.call("takeOver"));
  }

  /** Flies on from some seconds before the present. */
  goBack(seconds: number): Promise<void> {
    return this.load("live", false, async () => {
      const { world, replay } = await this.engine.call("rewind");
      const step = (replay?.outcome.steps ?? 0) - Math.round(seconds / world.step_s);
      await this.engine.call("seek", Math.max(step, 0));
      return this.engine.call("takeOver");
    });
  }

  send(input: Input): void {
    if (this.flying) this.engine.call("input", input).catch(complain);
  }

  changeWarp(by: 1 | -1): void {
    const at = (WARPS as readonly number[]).indexOf(this.warp);
    this.warp = WARPS[at + by] ?? this.warp;
  }

  togglePause(): void {
    const ended = this.mode === "replay" && this.flight?.tick.current.outcome;
    if (ended) this.seek(0);
    this.paused = !ended && !this.paused;
  }

  async step(): Promise<void> {
    this.paused = true;
    const flight = this.flight;
    if (flight && !this.loading) flight.tick = await this.engine.call("step");
  }

  /** Takes effect with the next frame, so that a fast drag asks for one seek at a time. */
  seek(step: number): void {
    this.wantedStep = Math.round(step);
  }

  /** Lets real time pass. While the engine is busy, the time is saved up for its next turn. */
  advance(elapsedS: number): Promise<void> {
    if (!this.paused && !this.loading) this.unflownS += elapsedS;
    this.running ??= this.run()
      .catch((error: unknown) => {
        this.paused = true;
        complain(error);
      })
      .finally(() => {
        this.running = null;
      });
    return this.running;
  }

  /** Resolves once every load that has been asked for is over. */
  async settled(): Promise<void> {
    while (this.loading) await this.queue;
  }

  private async run(): Promise<void> {
    const { flight, unflownS, wantedStep } = this;
    this.unflownS = 0;
    this.wantedStep = null;
    if (!flight || this.loading) return;
    if (wantedStep !== null) flight.tick = await this.engine.call("seek", wantedStep);
    else if (unflownS > 0 && !flight.tick.current.outcome) {
      flight.tick = await this.engine.call("run", unflownS, this.wantedWarp, this.budgetMs);
      this.dropWarpNearGround(flight.tick);
    }
  }

  private pilotFor({ scenario }: StartRequest): PilotKind {
    if (!("name" in scenario)) return this.pilot;
    const entry = this.catalogue.find(({ name }) => name === scenario.name);
    return suitedPilot(this.pilot, entry?.has_target ?? false);
  }

  /** The engine's easing suits someone watching. Someone flying needs the whole approach. */
  private dropWarpNearGround({ current, heldBy, warp }: Tick): void {
    if (!this.flying || current.autopilot || heldBy !== "ground" || warp > LEAST_HELD_WARP) return;
    if (this.warp <= 1) return;
    this.warp = 1;
    toast("Back to real time: the ground is near.", 2500);
  }

  /** One at a time. A refusal leaves the present flight as it was. */
  private load(mode: Mode, fresh: boolean, make: () => Promise<Loaded>): Promise<void> {
    this.loads += 1;
    const done = this.queue
      .then(async () => {
        const flight = await make();
        let isShown = false;
        try {
          await this.prepare(flight, mode, fresh);
          isShown = true;
        } finally {
          this.flight = flight;
          this.mode = mode;
          this.paused = !isShown;
          this.warp = 1;
        }
      })
      .finally(() => {
        this.loads -= 1;
      });
    this.queue = done.catch(() => {});
    return done;
  }
}
