export type FileKind = "recording" | "settings" | "colours" | "ground";

const MIB = 1024 * 1024;
export const LARGEST_BYTES: Record<FileKind, number> = {
  recording: 64 * MIB,
  settings: MIB,
  colours: 300 * MIB,
  ground: 300 * MIB,
};

export const EXTENSIONS =
  ".json,.rhai,.toml,.txt,.csv,.img,.lbl,.hgt,.tif,.tiff,.png,.jpg,.jpeg,.webp";

/** Whether the text of a file of `settings` is a system of bodies, which a scenario may name. */
export function isSystem(name: string, text: string): boolean {
  return /\.csv$/i.test(name) || /^\s*\[\[\s*body\s*\]\]|^\$\$SOE/im.test(text);
}

/** Where a PNG's header says how many bits a sample has. */
const PNG_DEPTH_AT = 24;
export const HEAD_BYTES = PNG_DEPTH_AT + 1;

/** From a file's name and its first `HEAD_BYTES`. Null if the page has no use for it. */
export function kindOf(name: string, head: Uint8Array): FileKind | null {
  if (/\.json$/i.test(name)) return "recording";
  if (/\.(toml|txt|csv)$/i.test(name)) return "settings";
  if (/\.(jpe?g|webp)$/i.test(name)) return "colours";
  if (/\.png$/i.test(name)) return head[PNG_DEPTH_AT] === 16 ? "ground" : "colours";
  return /\.(img|lbl|hgt|tiff?)$/i.test(name) ? "ground" : null;
}
