import { pack, unpack } from "../../design/packing";
import { LINK_PREFIX } from "../route";
import { decode, encode, type Project } from "./project";

export const LARGEST_LINK_BYTES = 2 ** 20;

/** The hash of an address that holds the project, less what it does not use. */
export async function packProject(project: Project): Promise<string> {
  const text = encode({
    ...project,
    pilotFile: project.pilot === "file" ? project.pilotFile : null,
    goalScript: project.goal === "script" ? project.goalScript : "",
  });
  if (new Blob([text]).size > LARGEST_LINK_BYTES) {
    throw new Error("This is more than the 1 MiB that a link holds. Send the files instead.");
  }
  return LINK_PREFIX + (await pack(text));
}

export async function unpackProject(hash: string): Promise<Project> {
  const text = await unpack(
    hash.slice(LINK_PREFIX.length),
    LARGEST_LINK_BYTES,
    "the script’s file",
  );
  try {
    return decode(text);
  } catch (error) {
    throw new Error(`This link cannot be opened, because ${(error as Error).message}.`);
  }
}
