import { Vector3 } from "three";
import { Chunk } from "./chunk";
import type { Builders } from "./crew";
import type { ChunkData, Plan, PlanOrder } from "./messages";

/** Chunks come first with textures this small, which is quick; those in view are then repainted. */
const FIRST_TEXELS = 33;
/** What may be taken in between two frames, which bounds the uploads of the next. */
const TEXELS_A_FRAME = 160_000;
const LEAST_COST = 4000;
/** Textures above this size take a megabyte a chunk, so only so many chunks may have them. */
const LARGE_TEXELS = 129;
const MOST_LARGE = 80;
const ORDERS_A_BUILDER = 6;
/** Plans are asked for by the frames, unless there is a gap this long between them. */
const SLOW_FRAME_MS = 40;

/** What the planner needs to know of the picture. All is planet-fixed. */
export interface Outlook {
  eyeM: Vector3;
  focusM: Vector3;
  gaze: Vector3;
  /** Of the angle from the gaze to the picture's corner. */
  cosine: number;
  detail: number;
}

/** Holds the chunks that the Rust planner wants, and keeps the builders busy with them. */
export class ChunkStore {
  /** By slot. */
  readonly chunks: (Chunk | undefined)[] = [];
  /** `16 slot + edge mask` for each chunk of the cover. */
  draws: Uint32Array = new Uint32Array();
  held = 0;
  /** Chunks that the picture is waiting for. */
  missing = 6;
  /** Chunks in view that have too few texels, the neediest first. The drawer fills it. */
  readonly blurred: Chunk[] = [];

  private readonly view = new Float64Array(11);
  private readonly planned = { eyeM: new Vector3(), focusM: new Vector3(), gaze: new Vector3() };
  private readonly arrivals: ChunkData[] = [];
  private readonly built: PlanOrder["built"] = [];
  /** How often the view has moved, and how often it had for the plan in use and the one on order. */
  private moves = 0;
  private movesPlanned = 0;
  private planning: { moves: number } | null = null;
  private allowance = TEXELS_A_FRAME;
  private building = 0;
  private sharpening = 0;
  private large = 0;
  private missingAnywhere = 6;
  private stale = true;
  private plannedAtMs = 0;
  private justPlanned = false;

  constructor(
    private readonly builders: Builders,
    private readonly nowMs = () => performance.now(),
  ) {
    builders.onPlan = (plan) => this.follow(plan);
    builders.onChunk = (chunk) => this.receive(chunk);
  }

  /** Whether the cover is for an earlier view, so that `missing` may be too low. */
  get lags(): boolean {
    return this.movesPlanned !== this.moves;
  }

  /** The most texels that memory allows another chunk. */
  get mostTexels(): number {
    return this.large < MOST_LARGE ? Number.POSITIVE_INFINITY : LARGE_TEXELS;
  }

  /** Once a frame. `slackM` is how far the view may drift before it is planned again. */
  update(outlook: Outlook, slackM: number): void {
    const { planned, view } = this;
    this.allowance = TEXELS_A_FRAME;
    this.admit();
    const moved =
      planned.eyeM.distanceTo(outlook.eyeM) > slackM ||
      planned.focusM.distanceTo(outlook.focusM) > slackM ||
      (this.missingAnywhere > 0 && planned.gaze.dot(outlook.gaze) < 0.995) ||
      view[10] !== outlook.detail;
    if (moved) {
      planned.eyeM.copy(outlook.eyeM).toArray(view, 0);
      planned.focusM.copy(outlook.focusM).toArray(view, 3);
      planned.gaze.copy(outlook.gaze).toArray(view, 6);
      view[9] = outlook.cosine;
      view[10] = outlook.detail;
      this.moves++;
    }
    this.stale ||= moved || (this.missingAnywhere > 0 && this.building === 0);
    // At most every other frame.
    if (this.stale && !this.justPlanned && !this.planning) this.askForPlan();
    else this.justPlanned = false;
  }

  /** Orders sharper textures, as far as builders are free for it. */
  sharpen(): void {
    // While the shape is still coming in, painting gets a small share.
    const most = this.missing > 24 ? 0 : this.missing > 0 ? 1 : 2 * this.builders.size;
    for (const chunk of this.blurred) {
      if (this.sharpening >= most) return;
      const { address, wantedTexels: texels } = chunk;
      if (chunk.sharpening || texels <= chunk.texels || this.chunks[address[0]] !== chunk) continue;
      if (texels > this.mostTexels) continue;
      if (texels > LARGE_TEXELS) this.large++;
      chunk.sharpening = true;
      this.sharpening++;
      this.builders.order({ kind: "chunk", address, texels });
    }
  }

  private receive(data: ChunkData): void {
    this.arrivals.push(data);
    this.admit();
    this.carryOn();
  }

  /** Goes on between frames, so that slow drawing does not leave the builders idle. */
  private carryOn(): void {
    if (this.allowance <= 0) return;
    const isOverdue = !this.planning && this.nowMs() - this.plannedAtMs > SLOW_FRAME_MS;
    if (this.stale && isOverdue && this.building <= this.builders.size) this.askForPlan();
    this.sharpen();
  }

  private admit(): void {
    while (this.allowance > 0) {
      const data = this.arrivals.shift();
      if (!data) return;
      this.allowance -= Math.max(data.texels ** 2, LEAST_COST);
      const [slot] = data.address;
      if (data.texels === FIRST_TEXELS) {
        this.chunks[slot] = new Chunk(data);
        this.built.push({ slot, boundsM: data.boundsM });
        this.held++;
        this.building--;
        this.stale = true;
      } else {
        this.sharpening--;
        // The chunk may have been dropped meanwhile, and its slot given to another.
        const chunk = this.chunks[slot];
        if (chunk?.address.every((part, i) => part === data.address[i])) chunk.repaint(data);
        else if (data.texels > LARGE_TEXELS) this.large--;
      }
    }
  }

  private askForPlan(): void {
    // What is behind the camera waits, in the main, until the picture is sharp.
    const urgent = this.missing > 0 || this.blurred.length === 0;
    const mostBuilding = urgent ? ORDERS_A_BUILDER * this.builders.size : 2;
    this.planning = { moves: this.moves };
    this.stale = false;
    this.justPlanned = true;
    this.plannedAtMs = this.nowMs();
    this.builders.plan({
      kind: "plan",
      view: this.view,
      mostBuilding,
      built: this.built.splice(0),
    });
  }

  private follow(plan: Plan): void {
    for (const slot of plan.drops) {
      if ((this.chunks[slot]?.texels ?? 0) > LARGE_TEXELS) this.large--;
      this.chunks[slot]?.release();
      this.chunks[slot] = undefined;
      this.held--;
    }
    for (const address of plan.builds) {
      this.builders.order({ kind: "chunk", address, texels: FIRST_TEXELS });
      this.building++;
    }
    this.draws = plan.draws;
    this.missing = plan.missingInGaze;
    this.missingAnywhere = plan.missing;
    this.movesPlanned = this.planning?.moves ?? 0;
    this.planning = null;
    this.carryOn();
  }

  release(): void {
    for (const chunk of this.chunks) chunk?.release();
  }

  dispose(): void {
    this.builders.dismiss();
    this.release();
  }
}
