// The engine's quick answers, which the main thread asks for itself. Each throws on bad input.
import {
  puzzle_built_in,
  puzzle_commands,
  puzzle_file,
  puzzle_level,
  puzzle_play,
  puzzle_recording,
  puzzle_rules,
} from "../../engine/generated/engine";
import type { Command, Game, Level, PuzzleFile, Rules, Tape } from "../types";

export interface Terms {
  level: Level;
  strict: boolean;
}

export const readRules = (): Rules => JSON.parse(puzzle_rules());
export const readLevel = (text: string): Level => JSON.parse(puzzle_level(text));
export const builtInLevel = (name: string): Level => JSON.parse(puzzle_built_in(name));
export const readFile = (bytes: Uint8Array): PuzzleFile => JSON.parse(puzzle_file(bytes));

export function tapeOf(bot: string, commands: readonly Command[]): Tape {
  return { bot, turns: commands.map((command) => ({ command })), forfeit: null };
}

export function commandsOf({ turns }: Tape): Command[] {
  return turns.flatMap(({ command }) => (command ? [command] : []));
}

function request({ level, strict }: Terms, tape: Tape): string {
  const { forfeit } = tape;
  return JSON.stringify({ level: level.text, strict, commands: commandsOf(tape), forfeit });
}

export const play = (terms: Terms, tape: Tape): Game =>
  JSON.parse(puzzle_play(request(terms, tape)));

export const commandsText = (terms: Terms, tape: Tape) => puzzle_commands(request(terms, tape));

export function recordingText(terms: Terms, levelName: string, tape: Tape): string {
  return puzzle_recording(request(terms, tape), levelName, tape.bot, JSON.stringify(tape.turns));
}
