import { el } from "../../design/dom";

export function saveRecording(title: string, recording: string): void {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["flight"];
  const href = URL.createObjectURL(new Blob([recording], { type: "application/json" }));
  el("a", { href, download: `${words.join("-").slice(0, 60)}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
