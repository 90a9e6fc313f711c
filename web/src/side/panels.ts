import { clearing } from "./clearing";
import type { Box, Point } from "./point";

const COVERS = ".panel, .side-coach, .burn-pad";
/** Measuring forces a layout, so it is not done every frame. */
const MEASURED_EVERY_S = 0.4;

/** Where the instruments lie over a canvas, and the room that they leave. */
export class Panels {
  boxes: Box[] = [];
  clear: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  /** The canvas's top left, in the window. */
  origin: Point = [0, 0];
  /** Each panel keeps the most room that it has had, or the picture would pump as words change. */
  private readonly claimed = new Map<Element, Box>();
  private layout = "";
  private ageS = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  update(box: Box, elapsedS: number): void {
    const page = this.canvas.parentElement;
    const layout = JSON.stringify([box, page?.dataset]);
    this.ageS += elapsedS;
    if (layout === this.layout && this.ageS < MEASURED_EVERY_S) return;
    if (layout !== this.layout || !Number.isFinite(this.ageS)) this.claimed.clear();
    [this.layout, this.ageS] = [layout, 0];

    const { x, y } = this.canvas.getBoundingClientRect();
    this.origin = [x, y];
    this.boxes = [];
    for (const node of page?.querySelectorAll(COVERS) ?? []) {
      const { left, top, right, bottom, width } = node.getBoundingClientRect();
      if (width === 0) continue;
      const now = { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
      const was = this.claimed.get(node) ?? now;
      this.boxes.push(now);
      this.claimed.set(node, {
        left: Math.min(was.left, now.left),
        top: Math.min(was.top, now.top),
        right: Math.max(was.right, now.right),
        bottom: Math.max(was.bottom, now.bottom),
      });
    }
    this.clear = clearing(box, [...this.claimed.values()]);
  }
}
