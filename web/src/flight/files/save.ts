import { download } from "../../design/download";

export function saveRecording(title: string, recording: string): void {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["flight"];
  download(`${words.join("-").slice(0, 60)}.json`, recording, "application/json");
}
