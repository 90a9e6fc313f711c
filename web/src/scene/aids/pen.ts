import { Vector3 } from "three";
import type { Lens } from "./lens";

/** Lines run on this many pixels past the picture's edge, so that their ends are not seen. */
const BLEED = 8;
const NEAREST_M = 0.2;
/** Shorter pieces are merged, since their directions would be noise. */
const SHORTEST = 2;

/** Takes straight pieces: pixels from the picture's middle, and one over the depth, at each end. */
export interface Paper {
  piece(from: Vector3, to: Vector3, startsAt: number): void;
}

/** Turns lines in space into the pieces of them that are in the picture. */
export class Pen {
  private readonly here = new Vector3();
  private readonly there = new Vector3();
  private readonly from = new Vector3();
  private readonly to = new Vector3();
  /** The pixels drawn since `moveTo`, by which dashes are laid out. */
  private drawn = 0;
  /** The share of the present line at which it comes into the picture, and leaves it. */
  private enters = 0;
  private leaves = 1;

  constructor(
    private readonly lens: Lens,
    private readonly paper: Paper,
  ) {}

  moveTo(pointM: Vector3): void {
    this.lens.toView(this.here.copy(pointM));
    this.drawn = 0;
  }

  lineTo(pointM: Vector3): void {
    const { here, there, from, to } = this;
    this.lens.toView(there.copy(pointM));
    if (this.clip()) {
      flatten(from.lerpVectors(here, there, this.enters));
      flatten(to.lerpVectors(here, there, this.leaves));
      const pixels = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
      if (pixels < SHORTEST && this.enters === 0 && this.leaves === 1) return;
      if (pixels > 0) this.paper.piece(from, to, this.drawn);
      this.drawn += pixels;
    }
    here.copy(there);
  }

  private clip(): boolean {
    const { here: a, there: b, lens } = this;
    const across = lens.width / 2 + BLEED;
    const down = lens.height / 2 + BLEED;
    this.enters = 0;
    this.leaves = 1;
    this.keepInside(a.z - NEAREST_M, b.z - NEAREST_M);
    this.keepInside(across * a.z - a.x, across * b.z - b.x);
    this.keepInside(across * a.z + a.x, across * b.z + b.x);
    this.keepInside(down * a.z - a.y, down * b.z - b.y);
    this.keepInside(down * a.z + a.y, down * b.z + b.y);
    return this.enters < this.leaves;
  }

  /** Of one plane, given how far inside it each end is. */
  private keepInside(start: number, end: number): void {
    if (start < 0 && end < 0) this.leaves = 0;
    else if (start < 0) this.enters = Math.max(this.enters, start / (start - end));
    else if (end < 0) this.leaves = Math.min(this.leaves, start / (start - end));
  }
}

function flatten(inView: Vector3): void {
  inView.set(inView.x / inView.z, inView.y / inView.z, 1 / inView.z);
}
