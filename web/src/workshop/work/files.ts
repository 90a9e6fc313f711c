import { download } from "../../design/download";
import { toast } from "../../design/toast";
import { HEAD_BYTES, isSystem, kindOf, LARGEST_BYTES } from "../../flight/files/kind";
import type { Brought } from "../../navigation/address";
import type { Agent, Kit } from "../engine/agent";
import { newProject, type Project, tidyName, withPlainLineEnds } from "./project";
import type { Session } from "./session";

export const DROPPED = {
  accept: ".rhai,.toml,.txt,.csv,.img,.lbl,.hgt,.tif,.tiff,.png,.jpg,.jpeg,.webp",
  note: "A script, a scenario, a pilot file or elevations",
};

const isScript = (name: string) => /\.rhai(\.txt)?$/i.test(name);
export const stemOf = (name: string) => name.replace(/.*[/\\]/, "").replace(/(\.rhai)?\.\w+$/i, "");

export function isGoal(script: string): boolean {
  return /^\s*fn\s+(cost|passed)\b/m.test(script) && !/^\s*fn\s+step\b/m.test(script);
}

export function saveAs(name: string, ending: string, text: string): void {
  const words = name.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? ["pilot"];
  // For any other type, some browsers add an ending of their own.
  download(words.join("-") + ending, text, "application/octet-stream");
}

/** Whether it is text. Refuses what the workshop has no use for. */
function isText(name: string, head: Uint8Array, size: number): boolean {
  const kind = isScript(name) ? "settings" : kindOf(name, head);
  if (!kind || kind === "recording") {
    throw new Error(
      `The workshop does not open ${name}. It takes scripts (.rhai), scenarios and pilots (.toml), and the files that a scenario names.`,
    );
  }
  if (size > LARGEST_BYTES[kind]) {
    throw new Error(`${name} is over the limit of ${LARGEST_BYTES[kind] / 2 ** 20} MiB.`);
  }
  return kind === "settings";
}

export async function readFile(file: File): Promise<Brought> {
  isText(file.name, new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()), file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

async function textOf({ name, bytes }: Brought, agent: Agent): Promise<string | null> {
  if (!isText(name, bytes, bytes.length)) return null;
  try {
    return withPlainLineEnds(await agent.call("decodeText", bytes));
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}`);
  }
}

/** Each pilot's script becomes a new project. The other files go to the one then on the bench. */
export async function openFiles(session: Session, kit: Kit, agent: Agent, all: readonly Brought[]) {
  const texts = await Promise.all(all.map((file) => textOf(file, agent)));
  let patch: Partial<Project> = {};
  const pilots: { name: string; text: string }[] = [];
  for (const [place, file] of all.entries()) {
    const [name, text] = [tidyName(stemOf(file.name)), texts[place] ?? null];
    if (text === null || (!isScript(file.name) && isSystem(file.name, text))) {
      kit.files = [...kit.files.filter((other) => other.name !== file.name), file];
      toast(`A scenario can now name ${file.name}.`);
    } else if (isScript(file.name)) {
      if (isGoal(text)) patch = { ...patch, goal: "script", goalScript: text };
      else pilots.push({ name, text });
    } else if (/^\s*kind\s*=/im.test(text)) {
      patch = { ...patch, pilot: "file", pilotFile: { name, toml: text } };
    } else {
      const conditions = { ...session.project.conditions, scenario: { toml: text }, set: [] };
      patch = { ...patch, conditions };
    }
  }
  for (const { name, text } of pilots) {
    session.begin({ ...newProject(name, text, session.project.conditions), ...patch });
    session.keep();
  }
  if (pilots.length > 1) toast(`${pilots.length} scripts were added. “Compare” flies them all.`);
  if (pilots.length === 0) session.edit(patch);
}
