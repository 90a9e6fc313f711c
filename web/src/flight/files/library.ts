import { distance, spaced } from "../../design/format";
import { toast } from "../../design/toast";
import type { GroundFile, PilotKind, StartRequest, World } from "../../engine/types";
import { divertToDebugger } from "../../puzzle/route";
import { divertToWorkshop } from "../../workshop/route";
import { builtIn, NEWCOMER_SCENARIO, withSettings } from "../conditions";
import type { Director } from "../director";
import { type FileKind, HEAD_BYTES, isSystem, kindOf, LARGEST_BYTES } from "./kind";

interface Brought extends GroundFile {
  kind: FileKind;
}

async function read(file: File): Promise<Brought> {
  const kind = kindOf(file.name, new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
  if (!kind) {
    throw new Error(
      `${file.name} is not a kind of file that Downrange opens. It takes scenarios and pilots (.toml), scripts (.rhai), recordings (.json), systems (.toml, .csv), elevations (.img, .lbl, .hgt, .tif, .png) and colour maps (.jpg, .png, .webp).`,
    );
  }
  if (file.size > LARGEST_BYTES[kind]) {
    throw new Error(`${file.name} is over the limit of ${LARGEST_BYTES[kind] / 2 ** 20} MiB.`);
  }
  // Found out now, a broken picture cannot spoil a flight that has already started.
  if (kind === "colours")
    await blaming(
      file.name,
      createImageBitmap(file).then((image) => image.close()),
    );
  return { name: file.name, kind, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Makes sure that a refusal says which file it is about. */
async function blaming<T>(name: string, work: Promise<T>): Promise<T> {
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
  /** What was last refused. If that was for want of a file, bringing the file tries it again. */
  private refused: { why: string; retry: () => Promise<void> } | null = null;
  private readonly ground = new Map<string, GroundFile>();

  constructor(private readonly director: Director) {}

  namedBy(world: World): GroundFile[] {
    const text = world.scenario_toml.toLowerCase();
    const plain = (name: string) => name.toLowerCase().replace(/.*[/\\]/, "");
    return [...this.ground.values()].filter(({ name }) => text.includes(plain(name)));
  }

  /** The files that `world` may need. A label and its image need not share a name. */
  filesOf(world: World): GroundFile[] {
    const named = this.namedBy(world);
    const isPaired = ({ name }: GroundFile) => /\.(img|lbl)$/i.test(name);
    const companions = named.some(isPaired) ? [...this.ground.values()].filter(isPaired) : [];
    return [...new Set([...named, ...companions])];
  }

  async add(name: string, bytes: Uint8Array): Promise<void> {
    await this.director.engine.call("addFile", name, bytes);
    this.ground.set(name, { name, bytes });
  }

  async setPilot(name: string, toml: string): Promise<void> {
    this.pilot = { name, toml, kind: await this.director.engine.call("pilotKind", toml) };
    this.director.pilot = this.pilot.kind;
  }

  async attempt(open: () => Promise<void>): Promise<void> {
    this.refused = null;
    try {
      await open();
    } catch (error) {
      this.refused = { why: String(error).toLowerCase(), retry: open };
      throw error;
    }
  }

  /** Opens files that came together, so that a scenario can bring its ground and its pilot. */
  async open(files: readonly File[]): Promise<void> {
    if ((await divertToWorkshop(files)) || (await divertToDebugger(files))) return;
    const replaced = files.flatMap(({ name }) => this.ground.get(name) ?? []);
    try {
      await this.use(await Promise.all(files.map(read)));
    } catch (error) {
      // A refused file must not take the place of a good one of the same name.
      for (const { name, bytes } of replaced) await this.add(name, bytes);
      throw error;
    }
  }

  private async use(brought: readonly Awaited<ReturnType<typeof read>>[]): Promise<void> {
    const of = (kind: FileKind) => brought.filter((file) => file.kind === kind);
    for (const { name, bytes } of [...of("ground"), ...of("colours")]) await this.add(name, bytes);

    const settings: { name: string; toml: string }[] = [];
    for (const file of of("settings")) {
      const toml = await this.text(file);
      if (isSystem(file.name, toml)) await this.add(file.name, file.bytes);
      else settings.push({ name: file.name, toml });
    }

    const [recording] = of("recording");
    if (recording) {
      const text = await this.text(recording);
      return this.attempt(() => blaming(recording.name, this.director.open(text)));
    }

    let scenario: { name: string; toml: string } | null = null;
    let autopilot: PilotKind | null = null;
    for (const { name, toml } of settings) {
      // Only a pilot file has a `kind`, so a faulty one is refused as a pilot.
      if (/^\s*kind\s*=/im.test(toml)) {
        await blaming(name, this.setPilot(name, toml));
        autopilot = this.director.pilot;
      } else scenario = { name, toml };
    }
    const pilot_toml = this.pilot?.toml ?? null;
    if (scenario) {
      const { name, toml } = scenario;
      const request = { ...builtIn(name), scenario: { toml }, pilot_toml };
      return this.attempt(() => blaming(name, this.director.start(request, autopilot)));
    }
    const { refused } = this;
    if (refused && brought.some(({ name }) => refused.why.includes(name.toLowerCase()))) {
      return this.attempt(refused.retry);
    }
    if (brought.length === of("settings").length && settings.length === 0) {
      return toast("A scenario can now name that file as its sky.system.");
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
    if (grid) request = await blaming(grid.name, this.requestOver(grid.name, notes));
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
      `name=Over ${name}`,
      ...place,
      "start.height_m=1500",
      ...colours,
    ]);
  }

  private text({ name, bytes }: Brought): Promise<string> {
    return blaming(name, this.director.engine.call("decodeText", bytes));
  }
}
