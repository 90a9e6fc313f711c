import { complain } from "../design/toast";
import type { Engine } from "../engine/client";
import { type Atlas, HOME } from "./atlas";
import { Clock } from "./clock";
import type { UniverseHost } from "./engine/host";
import type { Newcomer, Notice, Snapshot, Source, Wish } from "./engine/types";

const HURRY_MS = 5000;

/** Keeps the engine's universe and the atlas in step with the clock. */
export class Session {
  readonly clock = new Clock();
  /** All that is wished of the engine, but for the time. */
  readonly wish: Omit<Wish, "time_s"> = { system: HOME, frame: null, favourite: null, lines: true };
  snapshot: Snapshot | null = null;
  sources: readonly Source[] = [];
  isEdited = false;
  /** What the engine may spend on one frame. */
  budgetMs = 11;
  onNotice: (notice: Notice) => void = () => {};
  onOpen: () => void = () => {};
  /** The engine does one thing at a time, so that no answer is for a system that has gone. */
  private queue: Promise<unknown> = Promise.resolve();
  private isTicking = false;
  private owedS = 0;

  constructor(
    readonly engine: Engine<UniverseHost>,
    readonly atlas: Atlas,
  ) {}

  /** Starts at the system's own date. Gives what was assumed in reading it. */
  open(sources: readonly Source[]): Promise<string[]> {
    return this.inTurn(async () => {
      const systems = await this.engine.call("open", sources);
      this.onOpen();
      Object.assign(this.wish, { system: HOME, frame: null, favourite: null });
      this.clock.goalS = systems[HOME]?.epoch_s ?? 0;
      await this.exchange(0, this.budgetMs, { lines: false }, systems);
      this.sources = sources;
      this.isEdited = false;
      return this.engine.call("notes");
    });
  }

  /** Lets real time pass. While the engine is busy, it adds up for the next call. */
  async advance(elapsedS: number): Promise<void> {
    this.owedS += elapsedS;
    if (this.isTicking) return;
    const owedS = this.owedS;
    [this.isTicking, this.owedS] = [true, 0];
    await this.inTurn(() => this.exchange(owedS)).finally(() => {
      this.isTicking = false;
    });
  }

  /** Returns when the engine has reached this time, or has worked for a few seconds. */
  async hurryTo(timeS: number): Promise<void> {
    this.clock.goalS = timeS;
    await this.inTurn(() => this.exchange(0, HURRY_MS, { lines: false }));
  }

  add(newcomer: Newcomer): Promise<void> {
    return this.edit(() => this.engine.call("add", newcomer));
  }

  setMass(name: string, massKg: number): Promise<void> {
    return this.edit(() => this.engine.call("setMass", name, massKg));
  }

  private edit(change: () => Promise<Atlas["systems"]>): Promise<void> {
    return this.inTurn(async () => {
      const systems = await change();
      // The plane stays as it was, or the picture would tip.
      const kept = (at: number) => this.atlas.systems[at]?.north ?? [0, 0, 1];
      this.atlas.systems = systems.map((entry, at) => ({
        ...entry,
        north: kept(at) as typeof entry.north,
      }));
      this.isEdited = true;
      // In real time, nothing would be seen to follow.
      if (this.clock.chosenRate === 1) this.clock.choose(this.atlas.entry.pace);
      await this.exchange(0);
    });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /** New `systems` are taken together with their first snapshot, so that no frame mixes two. */
  private async exchange(
    elapsedS: number,
    budgetMs = this.budgetMs,
    but: Partial<Wish> = {},
    systems?: Atlas["systems"],
  ) {
    const { clock, atlas, wish } = this;
    // Another system has to catch up with the date first.
    if (wish.system !== atlas.system) clock.goalS ??= clock.wishS(0);
    const time_s = clock.wishS(elapsedS);
    const snapshot = await this.engine.call("tick", { ...wish, ...but, time_s }, budgetMs);
    if (systems) atlas.systems = systems;
    clock.reach(time_s, snapshot.time_s, snapshot.arrived, elapsedS);
    if (snapshot.halt) {
      [clock.isPaused, clock.goalS] = [true, null];
      complain(snapshot.halt.replaceAll("`", ""));
    }
    this.snapshot = snapshot;
    atlas.take(snapshot);
    for (const notice of snapshot.notices) this.onNotice(notice);
  }
}
