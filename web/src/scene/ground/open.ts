import init, { add_file, Ground, GroundColours } from "../../engine/generated/engine";
import type { GroundFile, World } from "../../engine/types";

/** Rust keeps no more than this across, so the browser may as well do the shrinking. */
const WIDEST = 4096;

const baseName = (path: string) => path.replace(/^.*[/\\]/, "").toLowerCase();

/** The file of the world's colour map, if it has one. */
function colourFile(world: World, files: readonly GroundFile[]): GroundFile | undefined {
  const name = world.colour_map?.file;
  if (name === undefined) return undefined;
  const file = files.find((candidate) => baseName(candidate.name) === baseName(name));
  if (!file) throw new Error(`the colour map ${name} is missing: drop it on the page too`);
  return file;
}

async function decode(file: GroundFile, centreDeg: number): Promise<GroundColours> {
  const picture = await createImageBitmap(new Blob([file.bytes.slice()])).catch(() => {
    throw new Error(`the colour map ${file.name} is not a JPEG, PNG or WebP picture`);
  });
  const shrink = Math.min(WIDEST / Math.max(picture.width, picture.height), 1);
  const width = Math.ceil(picture.width * shrink);
  const height = Math.ceil(picture.height * shrink);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`this browser cannot read the colour map ${file.name}`);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  const rgba = context.getImageData(0, 0, width, height).data;
  const rgb = new Uint8Array(3 * width * height);
  for (let at = 0; at < rgb.length; at++) rgb[at] = rgba[at + Math.floor(at / 3)] ?? 0;
  return new GroundColours(file.name, width, rgb, centreDeg);
}

/** The world's ground, in this thread's engine. Only those who paint chunks need it `coloured`. */
export async function openGround(
  engine: WebAssembly.Module,
  world: World,
  files: readonly GroundFile[],
  coloured: boolean,
): Promise<Ground> {
  await init({ module_or_path: engine });
  const map = colourFile(world, files);
  const centreDeg = world.colour_map?.centre_longitude_deg ?? 0;
  const colours = map && coloured ? await decode(map, centreDeg) : undefined;
  for (const file of files) if (file !== map) add_file(file.name, file.bytes);
  return new Ground(world.scenario_toml, !world.has_terrain, world.ground_offset_m, colours);
}
