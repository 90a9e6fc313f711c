import { messageOf } from "../../design/toast";
import { readLevel } from "../engine/referee";
import type { Level } from "../types";
import type { Draft } from "./draft";

const MOST_STEPS = 200;

/** A text, with what the engine makes of it. */
export interface Version {
  name: string;
  text: string;
  /** What to draw: the text's own level, or the nearest thing to it. */
  draft: Draft;
  level: Level | null;
  trouble: string;
}

export function versionOf(name: string, text: string, otherwise: Draft): Version {
  try {
    const level = readLevel(text);
    return { name, text, draft: level, level, trouble: "" };
  } catch (error) {
    return {
      name,
      text,
      draft: { ...otherwise, flats: [] },
      level: null,
      trouble: messageOf(error),
    };
  }
}

export class LevelHistory {
  readonly past: Version[] = [];
  readonly future: Version[] = [];
  private gesture: unknown = null;

  constructor(public present: Version) {}

  /** Changes in a row with the same `gesture`, such as those of one drag, are undone as one. */
  change(version: Version, gesture: unknown = null): void {
    if (version.text === this.present.text) return;
    if (gesture === null || gesture !== this.gesture) this.past.push(this.present);
    this.past.splice(0, this.past.length - MOST_STEPS);
    this.future.length = 0;
    [this.present, this.gesture] = [version, gesture];
  }

  travel(way: "undo" | "redo"): void {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const version = from.pop();
    if (!version) return;
    to.push(this.present);
    [this.present, this.gesture] = [version, null];
  }
}
