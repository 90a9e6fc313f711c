import { el } from "../design/dom";
import type { Point } from "./point";

const TAP_PX = 6;

/** A canvas that keeps the size that its style gives it, and is drawn in CSS pixels. */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  size: Point = [0, 0];

  constructor(label: string, style: string, onResize: () => void) {
    this.canvas = el("canvas", { class: style, role: "img", "aria-label": label });
    new ResizeObserver(() => {
      this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
      onResize();
    }).observe(this.canvas);
  }

  /** Null while it is not in the page. */
  cleared(): CanvasRenderingContext2D | null {
    const { canvas, size } = this;
    const context = size[0] > 0 ? canvas.getContext("2d") : null;
    if (!context) return null;
    const [width = 0, height = 0] = size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      [canvas.width, canvas.height] = [width, height];
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, ...size);
    [context.lineJoin, context.lineCap] = ["round", "round"];
    return context;
  }

  /** Hears of clicks and taps, but not of the end of a drag. */
  onTap(hear: (at: Point) => void): void {
    let pressed: Point = [0, 0];
    this.canvas.addEventListener("pointerdown", (event) => {
      pressed = this.placeOf(event);
    });
    this.canvas.addEventListener("click", (event) => {
      const at = this.placeOf(event);
      if (Math.hypot(at[0] - pressed[0], at[1] - pressed[1]) < TAP_PX) hear(at);
    });
  }

  placeOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
}
