import { messageOf } from "../../design/toast";
import { readLevel } from "../engine/referee";
import type { Level } from "../types";
import type { Draft } from "./draft";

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
