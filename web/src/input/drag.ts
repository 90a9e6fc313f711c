/** Follows one pointer on `surface`, as shares of its width and height from the top left. */
export function attachDrag(
  surface: HTMLElement,
  move: (x: number, y: number) => void,
  release: () => void = () => {},
): void {
  let holder: number | null = null;
  const follow = (event: PointerEvent) => {
    if (event.pointerId !== holder) return;
    const box = surface.getBoundingClientRect();
    move((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
  };
  surface.addEventListener("pointerdown", (event) => {
    if (holder !== null || event.button !== 0) return;
    event.preventDefault();
    holder = event.pointerId;
    surface.setPointerCapture(holder);
    follow(event);
  });
  surface.addEventListener("pointermove", follow);
  for (const end of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    surface.addEventListener(end, (event) => {
      if (event.pointerId !== holder) return;
      holder = null;
      release();
    });
  }
}
