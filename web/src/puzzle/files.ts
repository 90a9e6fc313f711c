import { download } from "../design/download";
import { complain, toast } from "../design/toast";
import type { Brought } from "../navigation/address";
import { commandsText, readFile, recordingText, tapeOf } from "./engine/referee";
import type { Session } from "./session";
import type { PuzzleFile, Tape } from "./types";

function read({ name, bytes }: Brought): PuzzleFile & { name: string } {
  try {
    return { ...readFile(bytes), name };
  } catch (error) {
    const why = error instanceof Error ? error.message : String(error);
    throw new Error(`${name}${why.startsWith("line ") ? "," : ":"} ${why}`);
  }
}

/** If one is refused, none is opened. Commands are played on the level that came with them. */
export function openFiles(session: Session, brought: readonly Brought[]): void {
  const files = brought.map(read);
  for (const file of files) {
    if (file.kind === "level") session.setLevel(file.name, file.level);
  }
  for (const file of files) {
    if (file.kind === "commands") session.watch(tapeOf(file.name, file.commands));
    if (file.kind !== "recording") continue;
    session.setLevel(file.level_name, file.level, file.strict);
    session.watch({ bot: file.bot, turns: file.turns, forfeit: file.forfeit });
    if (!file.replays_exactly) {
      complain(`The states in ${file.name} are not those that its commands lead to here.`);
    }
  }
}

export function save(session: Session, ending: string, text: string): void {
  const plain = session.levelName.replace(/.*[/\\]/, "").replace(/\.txt$/i, "");
  const words = plain.match(/[\p{L}\p{N}_]+/gu) ?? ["level"];
  download(words.join("-").slice(0, 60) + ending, text, "text/plain");
}

export function saveRecording(session: Session, tape: Tape): void {
  save(session, "-game.json", recordingText(session, session.levelName, tape));
}

export function saveCommands(session: Session, tape: Tape): void {
  save(session, "-commands.txt", commandsText(session, tape));
}

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    complain("The browser does not let this page copy. Select the text and copy it yourself.");
  }
}
