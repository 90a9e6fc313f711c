import { recall, remember } from "../design/memory";
import { AnalystClient } from "./engine/client";
import { builtInLevel, readLevel, readRules, tapeOf } from "./engine/referee";
import type { ModeName } from "./modes/mode";
import type { Level, Setup, Solution, Tape } from "./types";

const KEY = "puzzle.level";
const FIRST_LEVEL = "open-1";

function lastLevel(): [name: string, level: Level] {
  try {
    const { name, text } = JSON.parse(recall(KEY) ?? "");
    return [String(name), readLevel(text)];
  } catch {
    return [FIRST_LEVEL, builtInLevel(FIRST_LEVEL)];
  }
}

/** What the modes share. */
export class Session {
  readonly rules = readRules();
  readonly analyst: AnalystClient;
  levelName: string;
  level: Level;
  strict = false;
  /** The search's own part of a setup. */
  tuning: Omit<Setup, "level" | "strict"> = {
    kind: "genetic",
    seed: 1,
    settings: this.rules.settings,
  };
  /** The level, the reading or a tape has changed, or another mode is wanted. */
  onChange: (mode?: ModeName) => void = () => {};
  /** Only the picture is out of date. */
  redraw: () => void = () => {};

  /** By the level's text, so that undoing a change to a level brings its games back. */
  private readonly tapes = new Map<string, { watched?: Tape; hand?: Tape }>();
  /** The bound can take seconds, which a live search must not wait for. */
  private readonly rival: AnalystClient;
  private rivals: { best?: Promise<Solution>; bound?: Promise<number> } = {};

  constructor(module: WebAssembly.Module) {
    [this.analyst, this.rival] = [new AnalystClient(module), new AnalystClient(module)];
    [this.levelName, this.level] = lastLevel();
  }

  get watched(): Tape | null {
    return this.tapes.get(this.level.text)?.watched ?? null;
  }

  get hand(): Tape | null {
    return this.tapes.get(this.level.text)?.hand ?? null;
  }

  get setup(): Setup {
    return { level: this.level.text, strict: this.strict, ...this.tuning };
  }

  setLevel(name: string, level: Level, strict = this.strict): void {
    if (level.text !== this.level.text || strict !== this.strict) {
      this.rival.abandon();
      this.rivals = {};
    }
    [this.levelName, this.level, this.strict] = [name, level, strict];
    remember(KEY, JSON.stringify({ name, text: level.text }));
    this.onChange();
  }

  setStrict(strict: boolean): void {
    this.setLevel(this.levelName, this.level, strict);
  }

  watch(watched: Tape): void {
    this.keep({ watched });
    this.onChange("replay");
  }

  playOn(hand: Tape): void {
    this.keep({ hand });
    this.onChange("play");
  }

  best(): Promise<Solution> {
    this.rivals.best ??= this.rival.call("best", this.level.text, this.strict);
    return this.rivals.best;
  }

  bound(): Promise<number> {
    this.rivals.bound ??= this.rival.call("bound", this.level.text);
    return this.rivals.bound;
  }

  /** Puts the flight of `best` in the replay, unless another game gets there first. */
  async watchBest(): Promise<void> {
    const { watched, level } = this;
    const { commands } = await this.best();
    if (this.watched !== watched || this.level.text !== level.text) return;
    this.keep({ watched: tapeOf("best", commands) });
    this.onChange();
  }

  private keep(tapes: { watched?: Tape; hand?: Tape }): void {
    this.tapes.set(this.level.text, { ...this.tapes.get(this.level.text), ...tapes });
  }
}
