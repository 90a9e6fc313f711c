import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { downrange } from "../e2e/site";
import { Tinkering } from "../e2e/tinkering";
import { visits } from "../e2e/visit";
import { judge, say } from "./scorecard";

const { arrive, site } = visits();
const folder = mkdtempSync(join(tmpdir(), "downrange-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** The script that the workshop first opens with. */
const CLASSIC = fileURLToPath(new URL("../../examples/classic.rhai", import.meta.url));
/** Long enough that starting up is a small part of either side's time. */
const SEARCHES = [
  {
    what: "a script",
    choice: "script",
    pilot: CLASSIC,
    out: "out.rhai",
    generations: 10,
    flights: 3,
  },
  {
    what: "a built-in pilot",
    choice: "predictive",
    pilot: "predictive",
    out: "out.toml",
    generations: 50,
    flights: 40,
  },
];
const TICK_MS = 4;

/** Runs in the page: presses the button, and waits until it can be pressed again. */
function timeSearch(button: HTMLElement, tickMs: number) {
  return new Promise<{ seconds: number; longestPauseMs: number }>((resolve) => {
    const startMs = performance.now();
    let [lastMs, longestPauseMs] = [startMs, 0];
    button.click();
    const timer = setInterval(() => {
      const nowMs = performance.now();
      [longestPauseMs, lastMs] = [Math.max(longestPauseMs, nowMs - lastMs), nowMs];
      if (button.textContent === "Stop") return;
      clearInterval(timer);
      resolve({ seconds: (nowMs - startMs) / 1000, longestPauseMs });
    }, tickMs);
  });
}

async function inPage({ choice, generations, flights }: (typeof SEARCHES)[number], cores?: number) {
  const visitor = await arrive({ viewport: { width: 1280, height: 800 } });
  await visitor.page.addInitScript((value) => {
    if (value) Object.defineProperty(navigator, "hardwareConcurrency", { value });
  }, cores);
  const user = await Tinkering.open(visitor, `${site().address}#workshop`);
  await user.page.getByLabel("Pilot", { exact: true }).selectOption(choice);
  await user.page.getByRole("switch", { name: "Rough" }).check();
  await user.page.locator(".pane:visible .verdict[aria-busy=false]").waitFor();
  await user.tab("Evolve");
  await user.page.getByLabel("Generations").fill(String(generations));
  await user.page.getByLabel("Flights each").fill(String(flights));
  const timed = await user.page.locator(".run-job:visible").evaluate(timeSearch, TICK_MS);
  await user.sees(user.verdict, "Finished");
  return {
    ...timed,
    steps: Number((await user.stat("Steps flown").innerText()).replaceAll(",", "")),
  };
}

test.each(SEARCHES)("evolving $what in the page", async (search) => {
  const { what, pilot, out, generations, flights } = search;
  const options =
    `--rough --generations ${generations} --flights ${flights} --threads 1 --runs 1`.split(" ");
  const startMs = performance.now();
  const native = JSON.parse(
    downrange(
      "evolve",
      "mars-10km",
      "--pilot",
      pilot,
      ...options,
      "--out",
      join(folder, out),
      "--json",
    ),
  );
  const nativeRate = (1000 * native.steps) / (performance.now() - startMs);
  const alone = await inPage(search, 1);
  expect(alone.steps).toBe(native.steps - native.verification.steps);
  const pageRate = alone.steps / alone.seconds;
  const millions = (rate: number) => `${(rate / 1e6).toFixed(2)} million steps/s`;
  say(
    `Evolving ${what} on one thread: ${millions(pageRate)} in the page, ${millions(nativeRate)} on the command line`,
  );
  judge("Time a step, over the command line's", nativeRate / pageRate, 3, "times", 2);
  const { longestPauseMs } = await inPage(search);
  judge("Longest pause, on all threads", longestPauseMs, 100, "ms", 0);
});
