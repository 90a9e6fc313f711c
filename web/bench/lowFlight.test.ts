import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { exported } from "../e2e/site";
import { DESKTOP, launch, Visitor } from "../e2e/visitor";
import type { Frame } from "../src/engine/types";
import { type FrameTime, framesIn, memoryBytes, traced } from "./probes";
import { lowFlight, SPEED_M_S } from "./route";
import { judge, say } from "./scorecard";

const LENGTH_KM = 500;
const LEGS = 10;
/**
 * In real time the flight would take over half an hour. So each leg is warped, waits for the ground
 * to catch up, and ends in real time at 60 Hz. The target is for the frames in real time.
 */
const FRAMES = { warped: 80, mostWaiting: 100, real: 150 };
/** What the page starts at. */
const QUALITY = 0.75;

const MB = 1e6;

/** Runs in the page. With `untilBuilt` it stops once no chunk is missing. */
async function feed({ json, untilBuilt }: { json: string; untilBuilt: boolean }) {
  let previous: Frame | undefined;
  for (const current of JSON.parse(json) as Frame[]) {
    performance.mark("frame");
    const tick = { previous: previous ?? current, current, blend: 0.5, warp: 1, heldBy: null };
    const { missingChunks } = window.downrange.feed(tick, 1 / 60);
    if (untilBuilt && missingChunks === 0) break;
    previous = current;
    await new Promise((resolve) => setTimeout(resolve, untilBuilt ? 30 : 14));
  }
  performance.clearMarks();
}

type Measure = "ownMs" | "wholeMs";

function percentile(times: FrameTime[], of: Measure, share: number): number {
  const sorted = times.map((time) => time[of]).sort((a, b) => a - b);
  return sorted[Math.floor(share * sorted.length)] ?? Number.NaN;
}

function describe(what: string, times: FrameTime[], of: Measure): void {
  const [median, worst] = [0.5, 0.99].map((share) => percentile(times, of, share).toFixed(1));
  say(`${what}: median ${median} ms, 99th percentile ${worst} ms, of ${times.length} frames`);
}

/** Of all that a visitor has fetched. The other views are fetched only when they are opened. */
function gzippedBytes({ folder, served }: { folder: string; served: Set<string> }): number {
  return [...served]
    .map((name) => gzipSync(readFileSync(join(folder, name))).length)
    .reduce((sum, bytes) => sum + bytes, 0);
}

test(`a ${LENGTH_KM} km flight at 100 m`, { timeout: 600_000 }, async () => {
  const site = await exported();
  onTestFinished(site.close);
  const browser = await launch();
  onTestFinished(() => browser.close());
  const visitor = await Visitor.arrive(browser, DESKTOP);
  const { page } = visitor;
  await visitor.open(site.address);
  const { frame, world } = await visitor.click("Fly now");
  await page.evaluate((quality) => window.downrange.fixQuality(quality), QUALITY);
  const probe = await page.context().newCDPSession(page);
  const fly = (fromM: number, toM: number, count: number, untilBuilt = false) => {
    const places = Array.from({ length: count }, (_, at) => fromM + ((toM - fromM) * at) / count);
    const json = JSON.stringify(lowFlight(frame, world, places));
    return page.evaluate(feed, { json, untilBuilt });
  };
  const timed = async (fromM: number, toM: number, count: number) =>
    framesIn(await traced(browser, page, () => fly(fromM, toM, count)));

  const warped: FrameTime[] = [];
  const real: FrameTime[] = [];
  const memory: number[] = [];
  let mostCalls = 0;
  say("\n  flown    memory   chunks held   still wanted   draw calls");
  for (let leg = 0; leg < LEGS; leg++) {
    const legM = (LENGTH_KM * 1000) / LEGS;
    const endM = (leg + 1) * legM;
    const slowM = endM - (FRAMES.real * SPEED_M_S) / 60;
    warped.push(...(await timed(endM - legM, slowM, FRAMES.warped)));
    await fly(slowM, slowM, FRAMES.mostWaiting, true);
    real.push(...(await timed(slowM, endM, FRAMES.real)));
    const { stats } = await visitor.draw();
    // Reading a pixel waits for the drawing, which would otherwise slow the next leg.
    await page.evaluate(() => {
      const gl = document.querySelector("canvas")?.getContext("webgl2");
      gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    });
    mostCalls = Math.max(mostCalls, stats.drawCalls);
    const megabytes = (await memoryBytes(probe)) / MB;
    memory.push(megabytes);
    const cells = [
      `${((leg + 1) * LENGTH_KM) / LEGS} km`.padStart(7),
      `${megabytes.toFixed(1)} MB`.padStart(10),
      String(stats.chunks).padStart(14),
      String(stats.missingChunks).padStart(15),
      String(stats.drawCalls).padStart(13),
    ];
    say(cells.join(""));
  }

  const growth = Math.max(...memory.slice(LEGS / 2)) / Math.max(...memory.slice(0, LEGS / 2)) - 1;
  say("");
  describe(`Own work at ${SPEED_M_S} m/s`, real, "ownMs");
  describe("The same, with the browser's painting of the instruments", real, "wholeMs");
  describe("Own work under a warp of about 150x", warped, "ownMs");
  say("");
  judge("Main thread's own work, 99th percentile", percentile(real, "ownMs", 0.99), 4, "ms", 1);
  judge("Most draw calls", mostCalls, 250, "", 0);
  judge("Peak memory, second half over first", growth * 100, 10, "%", 1);
  judge("First load, gzipped", gzippedBytes(site) / MB, 1.5, "MB", 2);
  expect(visitor.errors).toEqual([]);
});
