import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startWith } from "../e2e/launching";
import { exported, type Site } from "../e2e/site";
import { DESKTOP, launch, Visitor } from "../e2e/visitor";
import { AID_NAMES } from "../src/aids/palette";
import type { PilotKind } from "../src/engine/types";
import { type FrameTime, framesIn, messageTimesMs, traced } from "./probes";
import { judge, say } from "./scorecard";

interface Descent {
  scenario: string;
  /** Without one, the lander falls, and burns at full throttle below `burnBelowM`. */
  autopilot: PilotKind | null;
  burnBelowM?: number;
  /** At each it is flown in real time for a while. */
  heightsM: number[];
}

const DESCENTS: Descent[] = [
  { scenario: "mars-canyon", autopilot: null, burnBelowM: 700, heightsM: [1500, 1100, 700, 450] },
  { scenario: "mars-orbit", autopilot: "predictive", heightsM: [1e7, 2e5, 1e5, 4e4, 1e4, 1e3, 50] },
  { scenario: "moon-pinpoint", autopilot: "pinpoint", heightsM: [1e7, 1e4, 3000, 500, 50] },
  { scenario: "moonlet", autopilot: "predictive", heightsM: [1e7, 25, 10] },
];
/** At each height: this many frames with the aids, then as many without. */
const FRAMES = 60;
const WARPED_ABOVE_M = 2000;
const WATCHED_S = 10;

let browser: Browser;
let site: Site;
beforeAll(async () => {
  site = await exported();
  browser = await launch();
});
afterAll(async () => {
  await browser?.close();
  site?.close();
});

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function arriveWithAllAids(scenario: string, autopilot: PilotKind | null): Promise<Visitor> {
  const visitor = await Visitor.arrive(browser, DESKTOP);
  onTestFinished(() => visitor.page.close());
  await startWith(visitor, scenario, autopilot);
  await visitor.page.addInitScript((names) => {
    for (const name of names) localStorage.setItem(`downrange.aid.${name}`, "true");
  }, AID_NAMES);
  return visitor;
}

/** Has the workers mark their answers in the trace. Withheld aids reach the page as none. */
async function watchAnswers(page: Page, withheld = false): Promise<void> {
  const watch = (withholds: boolean) => {
    const worker = self as unknown as Worker & { send?: Worker["postMessage"] };
    worker.send ??= worker.postMessage.bind(worker);
    worker.postMessage = (reply: { value?: { conic?: unknown } }, options?: object) => {
      const isAids = reply.value?.conic !== undefined;
      if ("value" in reply) performance.mark("answer");
      if (isAids && !withholds) performance.mark("aids");
      worker.send?.(isAids && withholds ? { value: null } : reply, options);
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(watch, withheld)));
}

/** Runs in the page. */
async function flyFrames({ name, count }: { name: string; count: number }): Promise<void> {
  for (let frame = 0; frame < count; frame++) {
    performance.mark(name);
    await window.downrange.advance(1 / 60);
    await new Promise(requestAnimationFrame);
  }
  performance.mark("frame of neither kind");
}

/** Runs in the page. Time warp eases off by itself as the ground nears. */
async function descendTo(heightM: number): Promise<void> {
  for (let seconds = 0; ; seconds = 0.05) {
    const { frame } = await window.downrange.advance(seconds);
    if (frame.height_m <= heightM || frame.outcome) return;
  }
}

test.each(DESCENTS)("all the aids, on $scenario", { timeout: 600_000 }, async (descent) => {
  const visitor = await arriveWithAllAids(descent.scenario, descent.autopilot);
  const { page } = visitor;
  await visitor.open(site.address);
  const workerMs: number[] = [];
  const frames: FrameTime[] = [];
  say(`\n${descent.scenario}\n    height   worker a frame`);
  for (const heightM of descent.heightsM) {
    if ((await visitor.advance(0)).frame.height_m > WARPED_ABOVE_M) await visitor.fullWarp();
    await page.evaluate(descendTo, heightM);
    await page.keyboard.press("/");
    if (heightM === descent.burnBelowM) await page.keyboard.press("z");
    const { frame } = await visitor.advance(0);
    expect(frame.outcome).toBeNull();
    const events = await traced(browser, page, async () => {
      await watchAnswers(page);
      await page.evaluate(flyFrames, { name: "frame with aids", count: FRAMES });
      await watchAnswers(page, true);
      await page.evaluate(flyFrames, { name: "frame without", count: FRAMES });
    });
    const timesMs = messageTimesMs(events, "aids");
    expect(timesMs.length).toBeGreaterThan(0.9 * FRAMES);
    workerMs.push(...timesMs);
    frames.push(...framesIn(events));
    say(`${frame.height_m.toFixed(0).padStart(8)} m${mean(timesMs).toFixed(2).padStart(14)} ms`);
  }
  const ownMs = (kind: string) =>
    mean(frames.filter(({ name }) => name === kind).map((frame) => frame.ownMs));
  const mainMs = Math.max(ownMs("frame with aids") - ownMs("frame without"), 0);
  say(`Worker ${mean(workerMs).toFixed(2)} ms a frame; main thread ${mainMs.toFixed(2)} ms more`);
  judge(`All aids a frame, ${descent.scenario}`, mean(workerMs) + mainMs, 2, "ms", 2);
  expect(visitor.errors).toEqual([]);
});

/** Runs in the page. Without a graphics card, rasterising would set the pace and hide any stall. */
function skipRasterising(): void {
  const calls = ["drawArrays", "drawElements", "drawElementsInstanced", "generateMipmap", "clear"];
  for (const call of calls) Reflect.set(WebGL2RenderingContext.prototype, call, () => {});
}

/** Runs in the page. */
async function markFrames(seconds: number): Promise<void> {
  for (const endMs = performance.now() + 1000 * seconds; performance.now() < endMs; ) {
    performance.mark("frame");
    await new Promise(requestAnimationFrame);
  }
}

test.each([
  ["mars-pinpoint", "pinpoint"],
  ["mars-aerobrake", null],
] as const)("the page's own loop keeps drawing through %s", async (scenario, autopilot) => {
  const visitor = await arriveWithAllAids(scenario, autopilot);
  const { page } = visitor;
  await page.addInitScript(skipRasterising);
  await page.goto(site.address);
  await page.getByRole("region", { name: "Trajectory aids" }).waitFor();
  // Shaders are compiled, and the ground built, only once.
  await page.evaluate(markFrames, WATCHED_S);
  await watchAnswers(page);
  const events = await traced(browser, page, async () => {
    // A restart has the engine plan and predict from nothing.
    await Promise.all([page.evaluate(markFrames, WATCHED_S), page.keyboard.press("r")]);
  });
  const frames = framesIn(events);
  const longest = (of: "ownMs" | "gapMs") => Math.max(...frames.map((frame) => frame[of]));
  const busiestMs = Math.max(...messageTimesMs(events, "answer"));
  say(`\n${scenario}: ${frames.length} frames in ${WATCHED_S} s`);
  say(`Longest gap between them ${longest("gapMs").toFixed(0)} ms, by the clock`);
  say(`The engine's longest answer took ${busiestMs.toFixed(0)} ms`);
  judge(`Longest own work, ${scenario}`, longest("ownMs"), 33, "ms", 1);
  expect(visitor.errors).toEqual([]);
});
