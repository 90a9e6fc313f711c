import { UndoHistory } from "../../design/history";
import { recall, remember } from "../../design/memory";
import { messageOf } from "../../design/toast";
import { post, Refusal } from "../link/requests";
import type { Contest, MapFile } from "../protocol";
import { Land } from "../world/land";
import { World } from "../world/world";
import { faultOf, type Handle, thingOf } from "./edits";

const FORMAT = 1;
/** Few steps outlast a reload, since storage is small. */
const KEPT_STEPS = 8;
const CHECK_AFTER_MS = 150;
const RETRY_MS = 1500;

interface Checked {
  map: MapFile;
  contest: Contest;
}

/** Without the levels, which the engine works out. */
const gistOf = (map: MapFile) =>
  JSON.stringify(map, (key, value) => (key === "z_m" ? undefined : value));
const isSame = (a: MapFile, b: MapFile) => a === b || gistOf(a) === gistOf(b);

/** The map that is being edited, what the engine makes of it, and its copy in the browser. */
export class Draft {
  readonly history: UndoHistory<MapFile>;
  selected: Handle | null = null;
  fault: { text: string; handles: Handle[] } | null = null;
  isChecked = true;
  /** Whether unsaved work from an earlier visit was put back. */
  readonly wasRestored: boolean;
  private saved: MapFile | null;
  private readonly key: string;
  private timer = 0;
  /** The engine takes one draft at a time, since the ground that it serves is that of the last. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    public world: World,
    private readonly onChange: () => void,
  ) {
    this.key = `arena.map.${world.land.contest.file}`;
    const kept = this.recall();
    this.wasRestored = kept !== null;
    // The server's map is the file's, or a draft from before a reload. Undo leads back to it.
    const past =
      kept && !isSame(kept.present, world.map) ? [...kept.past, world.map] : (kept?.past ?? []);
    this.history = new UndoHistory(kept?.present ?? world.map, isSame, past);
    this.saved = kept ? null : world.map;
    addEventListener("pagehide", () => this.isChecked || this.keep());
  }

  get map(): MapFile {
    return this.history.present;
  }

  get isSaved(): boolean {
    return this.saved !== null && isSame(this.saved, this.map);
  }

  change(map: MapFile, gesture: unknown = null): void {
    this.history.change(map, gesture);
    this.review();
  }

  travel(way: "undo" | "redo"): void {
    const before = this.map;
    this.history.travel(way);
    // The same number may now be another thing's.
    if (
      before.pads.length !== this.map.pads.length ||
      before.objects.length !== this.map.objects.length
    )
      this.selected = null;
    this.review();
  }

  select(handle: Handle | null): void {
    this.selected = handle;
    this.history.endGesture();
    this.onChange();
  }

  /** Takes a file, or a map that leaves things for the seed to place. Throws the engine's refusal. */
  async adopt(file: string | Blob): Promise<void> {
    const { map } = await this.send("check", file);
    this.selected = null;
    this.change(map);
  }

  async save(): Promise<void> {
    const { map } = this;
    await this.send("save", JSON.stringify(map));
    this.saved = map;
    this.keep();
    this.onChange();
  }

  /** Shows the draft at once, on levels that are guessed, and has the engine check it shortly. */
  review(afterMs = CHECK_AFTER_MS): void {
    const { map, world } = this;
    const levelled = <T extends { x_m: number; y_m: number }>(thing: T, liftM: number) => ({
      ...thing,
      z_m: world.surfaceM(thing.x_m, thing.y_m) + liftM,
    });
    const pads = map.pads.map((pad, at) => {
      const known = world.map.pads[at];
      return known?.x_m === pad.x_m && known.y_m === pad.y_m
        ? { ...pad, z_m: known.z_m }
        : levelled(pad, 3);
    });
    this.world = new World(world.land, {
      ...map,
      pads,
      objects: map.objects.map((object) => levelled(object, 0)),
    });
    if (this.selected && !thingOf(map, this.selected)) this.selected = null;
    this.isChecked = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), afterMs);
    this.onChange();
  }

  private async check(): Promise<void> {
    const { map } = this;
    this.keep();
    try {
      const world = await this.send("check", JSON.stringify(map));
      if (map !== this.map) return;
      [this.world, this.fault] = [world, null];
    } catch (error) {
      if (map !== this.map) return;
      this.fault = faultOf(
        map,
        error instanceof Refusal
          ? error.message
          : `${messageOf(error)} Your work is kept in this browser.`,
      );
      if (!(error instanceof Refusal)) return this.review(RETRY_MS);
    }
    this.isChecked = true;
    this.onChange();
  }

  private send(path: "check" | "save", body: string | Blob): Promise<World> {
    const answer = this.queue.then(async () => {
      const { map, contest } = await post<Checked>(path, body);
      if (contest.ground !== this.world.land.contest.ground)
        this.world = new World(await Land.load(contest), this.world.map);
      return new World(this.world.land, map);
    });
    this.queue = answer.catch(() => {});
    return answer;
  }

  private keep(): void {
    const { present, past } = this.history;
    const kept = { format: FORMAT, present, past: past.slice(-KEPT_STEPS) };
    remember(this.key, this.isSaved ? "" : JSON.stringify(kept));
  }

  private recall(): { present: MapFile; past: MapFile[] } | null {
    try {
      const kept = JSON.parse(recall(this.key) ?? "");
      const isMap = (map: MapFile) => Array.isArray(map.pads) && Array.isArray(map.objects);
      return kept.format === FORMAT && [kept.present, ...kept.past].every(isMap) ? kept : null;
    } catch {
      return null;
    }
  }
}
