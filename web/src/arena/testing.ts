/** With `?test`, the page draws seldom and roughly, and flies a lockstep game as fast as it goes. */
export const IS_TEST = new URLSearchParams(location.search).has("test");

const LEAST_REST_MS = 200;
const REST_PER_WORK = 2;

/** Without a graphics card a frame may take a second, and must not crowd out all else. */
export function afterRest(frame: FrameRequestCallback): void {
  const startMs = performance.now();
  requestAnimationFrame(() => {
    const restMs = Math.max(REST_PER_WORK * (performance.now() - startMs), LEAST_REST_MS);
    setTimeout(() => requestAnimationFrame(frame), restMs);
  });
}
