import type { Point } from "./point";
import type { Surface } from "./surface";
import type { Viewport } from "./viewport";

/** Something that a mode lets the pointer carry. */
export interface Drag {
  move(place: Point): void;
  end(): void;
}

/** What a mode does with the pointer. `reach` is how near, in metres, counts as on a thing. */
export interface Pointing {
  /** Null leaves the pointer to pan. */
  grab?(place: Point, reach: number): Drag | null;
  /** It may name a CSS cursor. A tap is a hover too. */
  hover?(place: Point, reach: number): string | undefined;
}

/** Dragging pans, and the wheel or two fingers zoom, unless the mode takes the pointer. */
export function listenToPointers(
  surface: Surface,
  view: Viewport,
  pointing: () => Pointing,
  onChange: (pointed: Point | null) => void,
): void {
  const { canvas } = surface;
  const down = new Map<number, Point>();
  let drag: Drag | null = null;
  const reach = ({ pointerType }: PointerEvent) =>
    (pointerType === "touch" ? 20 : 9) / view.pixelsAMetre;
  const endDrag = () => {
    drag?.end();
    drag = null;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    const at = surface.placeOf(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, at);
    endDrag();
    if (down.size === 1 && event.button === 0) {
      pointing().hover?.(view.toMap(at), reach(event));
      drag = pointing().grab?.(view.toMap(at), reach(event)) ?? null;
    }
    onChange(view.toMap(at));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [at, before] = [surface.placeOf(event), down.get(event.pointerId)];
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (before) down.set(event.pointerId, at);
    if (!before) canvas.style.cursor = pointing().hover?.(view.toMap(at), reach(event)) ?? "";
    else if (drag) drag.move(view.toMap(at));
    else if (other) {
      const span = ([x, y]: Point) => Math.max(Math.hypot(x - other[0], y - other[1]), 1);
      view.pan([(at[0] - before[0]) / 2, (at[1] - before[1]) / 2]);
      view.zoom(span(at) / span(before), [(at[0] + other[0]) / 2, (at[1] + other[1]) / 2]);
    } else view.pan([at[0] - before[0], at[1] - before[1]]);
    onChange(view.toMap(at));
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    down.delete(event.pointerId);
    endDrag();
  });
  canvas.addEventListener("pointerleave", () => onChange(null));
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    // A touchpad's pinch comes as small turns of the wheel, with Ctrl.
    const rate = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
    view.zoom(Math.exp(-event.deltaY * rate), surface.placeOf(event));
    onChange(view.toMap(surface.placeOf(event)));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}
