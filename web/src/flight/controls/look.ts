interface Camera {
  orbit(yawRad: number, pitchRad: number): void;
  zoom(factor: number): void;
}

const RAD_A_PIXEL = 0.005;

/** Drag to look round; turn the wheel or pinch to zoom. */
export function attachLook(
  surface: HTMLElement,
  camera: Camera,
  claimsWheel: (downPixels: number, event: WheelEvent) => boolean = () => false,
): void {
  const fingers = new Map<number, { x: number; y: number }>();
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  surface.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
  surface.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    const was = fingers.get(pointerId);
    if (!was) return;
    fingers.set(pointerId, { x, y });
    const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return camera.orbit((x - was.x) * RAD_A_PIXEL, (y - was.y) * RAD_A_PIXEL);
    const gap = (from: typeof was) => Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1);
    camera.zoom(gap(was) / gap({ x, y }));
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels =
        (event.deltaY || event.deltaX) * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
      if (!claimsWheel(pixels, event)) camera.zoom(Math.exp(pixels * 0.0015));
    },
    { passive: false },
  );
}
