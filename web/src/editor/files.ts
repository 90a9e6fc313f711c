import { el } from "../design/dom";
import { download } from "../design/download";
import { complain, messageOf } from "../design/toast";
import { decode_text } from "../engine/generated/engine";
import { LARGEST_BYTES } from "../flight/files/kind";
import { type Draft, openDraft, tomlOf } from "./draft";

/** Returns the file's name. */
export function saveDraft(draft: Draft): string {
  const words = draft.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["world"];
  const name = `${words.join("-").slice(0, 60)}.toml`;
  download(name, tomlOf(draft), "application/toml");
  return name;
}

async function readDraft(file: File): Promise<Draft> {
  const most = LARGEST_BYTES.settings;
  if (file.size > most) throw new Error(`a scenario is at most ${most / 2 ** 20} MiB`);
  return openDraft(decode_text(new Uint8Array(await file.arrayBuffer())));
}

/** Opens a scenario that is dropped on `zone`. Returns a function that asks for one. */
export function takeFiles(zone: HTMLElement, open: (draft: Draft) => void): () => void {
  const take = (file: File | undefined) => {
    if (!file) return;
    readDraft(file).then(open, (error) => complain(`${file.name}: ${messageOf(error)}`));
  };
  const input = el("input", { type: "file", accept: ".toml,.txt", hidden: "" });
  input.addEventListener("change", () => {
    take(input.files?.[0]);
    // Or picking the same file again, once it is mended, would be no change.
    input.value = "";
  });
  zone.append(input);
  for (const type of ["dragover", "drop"] as const) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The page behind would fly the file.
      event.stopPropagation();
      event.preventDefault();
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
  return () => input.click();
}
