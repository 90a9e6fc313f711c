import { distance, spaced } from "../../design/format";
import { toast } from "../../design/toast";
import type { GroundFile, PilotKind, StartRequest, World } from "../../engine/types";
import { builtIn, NEWCOMER_SCENARIO, withSettings } from "../conditions";
import type { Director } from "../director";
import { type FileKind, HEAD_BYTES, kindOf, LARGEST_BYTES } from "./kind";

interface Brought extends GroundFile {
  kind: FileKind;
}

async function read(file: File): Promise<Brought> {
  const kind = kindOf(file.name, new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
  if (!kind) {
    throw new Error(
      `${file.name} is not a kind of file that Downrange opens. It takes scenarios and pilots (.toml), recordings (.json), elevations (.img, .lbl, .hgt, .tif, .png) and colour maps (.jpg, .png, .webp).`,
    );
  }
  if (file.size > LARGEST_BYTES[kind]) {
    throw new Error(`${file.name} is over the limit of ${LARGEST_BYTES[kind] / 2 ** 20} MiB.`);
  }
  // Found out now, a broken picture cannot spoil a flight that has already started.
  if (kind === "colours")
    await named(
      file.name,
      createImageBitmap(file).then((image) => image.close()),
    );
  return { name: file.name, kind, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Makes sure that a refusal says which file it is about. */
async function named<T>(name: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const text = error instanceof Error ? error.message : String(error);
    throw new Error(text.includes(name) ? text : `${name}: ${text}`);
  }
}

/** The files that the user has brought, and what opening each kind does. */
export class Library {
  pilot: { name: string; kind: PilotKind; toml: string } | null = null;
  private readonly ground = new Map<string, GroundFile>();

  constructor(private readonly director: Director) {}

  /** The files that `world` may need: those it names, and their labels or images. */
  filesOf(world: World): GroundFile[] {
    const text = world.scenario_toml.toLowerCase();
    const all = [...this.ground.values()];
    const isNamed = ({ name }: GroundFile) =>
      text.includes(name.toLowerCase().replace(/.*[/\\]/, ""));
    const pairs = all.some((file) => isNamed(file) && /\.(img|lbl)$/i.test(file.name));
    return all.filter((file) => isNamed(file) || (pairs && /\.(img|lbl)$/i.test(file.name)));
  }

  async add(name: string, bytes: Uint8Array): Promise<void> {
    await this.director.engine.call("addFile", name, bytes);
    this.ground.set(name, { name, bytes });
  }

  async setPilot(name: string, toml: string): Promise<void> {
    this.pilot = { name, toml, kind: await this.director.engine.call("pilotKind", toml) };
    this.director.pilot = this.pilot.kind;
  }

  /** Opens files that came together, so that a scenario can bring its ground and its pilot. */
  async open(files: readonly File[]): Promise<void> {
    const brought = await Promise.all(files.map(read));
    const of = (kind: FileKind) => brought.filter((file) => file.kind === kind);
    for (const { name, bytes } of [...of("ground"), ...of("colours")]) await this.add(name, bytes);

    const [recording] = of("recording");
    if (recording) return named(recording.name, this.director.open(await this.text(recording)));

    let scenario: { name: string; toml: string } | null = null;
    let autopilot: PilotKind | null = null;
    for (const file of of("settings")) {
      const toml = await this.text(file);
      // Only a pilot file has a `kind`, so a faulty one is refused as a pilot.
      if (/^\s*kind\s*=/im.test(toml)) {
        await named(file.name, this.setPilot(file.name, toml));
        autopilot = this.director.pilot;
      } else scenario = { name: file.name, toml };
    }
    const pilot_toml = this.pilot?.toml ?? null;
    if (scenario) {
      const request = { ...builtIn(""), scenario: { toml: scenario.toml }, pilot_toml };
      return named(scenario.name, this.director.start(request, autopilot));
    }
    await this.flyOver(of("ground"), of("colours")[0], autopilot);
  }

  private async flyOver(
    ground: Brought[],
    colours: Brought | undefined,
    autopilot: PilotKind | null,
  ): Promise<void> {
    const grid = ground.find(({ name }) => /\.lbl$/i.test(name)) ?? ground[0];
    const notes: string[] = [];
    let request = this.director.request;
    if (grid) request = await named(grid.name, this.requestOver(grid.name, notes));
    if (colours) {
      const body = this.director.flight?.world.body ?? "mars";
      const style = grid ? [] : [`terrain.style=${body}`];
      request = withSettings(request, [...style, `terrain.colour_file=${colours.name}`]);
      notes.push(`The colours are from ${colours.name}.`);
    }
    if (autopilot) notes.push(`The pilot is from ${this.pilot?.name}.`);
    await this.director.start({ ...request, pilot_toml: this.pilot?.toml ?? null }, autopilot);
    toast(notes.join(" "));
  }

  private async requestOver(name: string, notes: string[]): Promise<StartRequest> {
    const grid = await this.director.engine.call("describeElevation", name);
    const [low, high] = [grid.min_m, grid.max_m].map((metres) => spaced(distance(metres)));
    notes.push(`Flying over ${name}: ${grid.width} × ${grid.height}, from ${low} to ${high}.`);
    const place = grid.regional
      ? ["start.", "terrain.pad_"].flatMap((prefix) => [
          `${prefix}latitude_deg=${grid.latitude_deg}`,
          `${prefix}longitude_deg=${grid.longitude_deg}`,
        ])
      : [];
    const sameBody = this.director.flight?.world.body === grid.body;
    const colours = this.director.request.set.filter((s) => sameBody && s.includes("colour_file="));
    return withSettings(builtIn(grid.body === "moon" ? "moon-crater" : NEWCOMER_SCENARIO), [
      `terrain.elevation_file=${name}`,
      ...place,
      ...colours,
    ]);
  }

  private text({ name, bytes }: Brought): Promise<string> {
    return named(name, this.director.engine.call("decodeText", bytes));
  }
}
