import { type Handle, nearestGround, type Pair } from "./draft";
import type { Viewport } from "./viewport";
import type { Workpiece } from "./workpiece";

/** How near a handle or the ground a press must be, and how far it must move to be a drag. */
const REACH_PX = { fine: 11, touch: 22 };
const SLOP_PX = { fine: 3, touch: 7 };
const WHEEL_PX_A_DOUBLING = 400;
const PIXELS_A_LINE = 30;

const minus = (a: Pair, b: Pair): Pair => [a[0] - b[0], a[1] - b[1]];
const gap = (a: Pair, b: Pair) => Math.hypot(...minus(a, b));
const between = (a: Pair, b: Pair): Pair => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const kindOf = (event: PointerEvent) => (event.pointerType === "touch" ? "touch" : "fine");

interface Press {
  fromPx: Pair;
  /** From the held handle to the pointer, so that it does not jump. Null while panning. */
  gripPx: Pair | null;
  moved: boolean;
}

/** Mouse, pen and fingers on the stage. */
export class Pointing {
  private readonly down = new Map<number, Pair>();
  private press: Press | null = null;

  constructor(
    private readonly stage: HTMLElement,
    private readonly view: Viewport,
    private readonly work: Workpiece,
    private readonly showGhost: (atM: Pair | null) => void,
  ) {
    stage.addEventListener("pointerdown", (event) => this.begin(event));
    stage.addEventListener("pointermove", (event) => this.follow(event));
    stage.addEventListener("pointerup", (event) => this.end(event));
    stage.addEventListener("pointercancel", (event) => this.end(event));
    stage.addEventListener("pointerleave", () => showGhost(null));
    stage.addEventListener("wheel", (event) => this.roll(event), { passive: false });
  }

  private at(event: MouseEvent): Pair {
    const { left, top } = this.stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  private handleAt(atPx: Pair, reachPx: number): Handle | null {
    let [nearest, leastPx]: [Handle | null, number] = [null, reachPx];
    for (const handle of [...this.work.draft.points.keys(), "start" as const]) {
      const awayPx = gap(atPx, this.view.toPx(this.work.placeM(handle)));
      if (awayPx < leastPx) [nearest, leastPx] = [handle, awayPx];
    }
    return nearest;
  }

  private groundAt(atPx: Pair): { at_m: Pair; index: number } | null {
    const ground = this.work.canAdd ? nearestGround(this.work.draft, this.view.toM(atPx)) : null;
    return ground && gap(atPx, this.view.toPx(ground.at_m)) < REACH_PX.fine ? ground : null;
  }

  private begin(event: PointerEvent): void {
    if (event.button > 1) return;
    const fromPx = this.at(event);
    this.stage.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, fromPx);
    this.showGhost(null);
    // A second finger, or the middle button, only moves the view.
    this.press = { fromPx, gripPx: null, moved: this.down.size > 1 || event.button === 1 };
    if (this.press.moved) return;

    const handle = this.handleAt(fromPx, REACH_PX[kindOf(event)]);
    // A finger on the ground may be about to pan or pinch, so it adds a point only by a tap.
    const ground = handle === null && kindOf(event) === "fine" ? this.groundAt(fromPx) : null;
    if (ground) this.work.insert(ground.index, ground.at_m);
    else if (handle !== null) this.work.select(handle);
    const held = ground?.index ?? handle;
    if (held !== null) this.press.gripPx = minus(fromPx, this.view.toPx(this.work.placeM(held)));
  }

  private follow(event: PointerEvent): void {
    const [atPx, lastPx, { press }] = [this.at(event), this.down.get(event.pointerId), this];
    if (!lastPx || !press) {
      this.hover(atPx);
      return;
    }
    press.moved ||= gap(atPx, press.fromPx) > SLOP_PX[kindOf(event)];
    if (!press.moved) return;
    this.down.set(event.pointerId, atPx);
    const otherPx = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    if (otherPx) {
      const middlePx = between(atPx, otherPx);
      this.view.pan(minus(middlePx, between(lastPx, otherPx)));
      this.view.zoom(gap(atPx, otherPx) / Math.max(gap(lastPx, otherPx), 1), middlePx);
    } else if (press.gripPx) this.work.move(this.view.toM(minus(atPx, press.gripPx)));
    else this.view.pan(minus(atPx, lastPx));
  }

  private hover(atPx: Pair): void {
    const isOnHandle = this.handleAt(atPx, REACH_PX.fine) !== null;
    const ground = isOnHandle ? null : this.groundAt(atPx);
    this.stage.dataset.over = isOnHandle ? "handle" : ground ? "ground" : "nothing";
    this.showGhost(ground?.at_m ?? null);
  }

  private end(event: PointerEvent): void {
    const { press } = this;
    if (!this.down.delete(event.pointerId) || this.down.size > 0 || !press) return;
    this.press = null;
    if (event.type === "pointerup" && !press.moved && !press.gripPx) {
      const ground = this.groundAt(press.fromPx);
      if (ground) this.work.insert(ground.index, ground.at_m);
      else this.work.select(null);
    }
    this.work.history.endGesture();
  }

  private roll(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
    // A pinch on a touchpad comes as a slow wheel with Ctrl.
    const doublings = (-pixels * (event.ctrlKey ? 4 : 1)) / WHEEL_PX_A_DOUBLING;
    this.view.zoom(2 ** Math.min(Math.max(doublings, -1), 1), this.at(event));
    this.showGhost(null);
  }
}
