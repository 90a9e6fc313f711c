import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { gap, type Point } from "../src/side/point";
import { LIGHT_YEAR_M } from "../src/universe/units";
import { downrange } from "./site";
import { Stargazing } from "./stargazing";
import { visits } from "./visit";
import { PHONE } from "./visitor";

const { arrive, site } = visits();
const folder = mkdtempSync(join(tmpdir(), "downrange-"));
afterAll(() => rmSync(folder, { recursive: true }));

const open = async (hash: string, device?: typeof PHONE) =>
  Stargazing.open(await arrive(device), site().address, hash);

const digestOf = (...args: string[]): string =>
  JSON.parse(downrange("sky", "propagate", ...args, "--json")).digest;

test("the wheel zooms from the galaxy to the lander, with no jump on the way", async () => {
  // A morning at the lander. Today's would light it differently in each run.
  const user = await open("#sky&date=2026-12-26T04:00");
  let state = await user.advance(0);
  expect(state.distance_m).toBeGreaterThan(100_000 * LIGHT_YEAR_M);
  const [core, corner] = await user.colours([0.5, 0.5], [0.02, 0.98]);
  expect(Math.min(...core)).toBeGreaterThan(100 + Math.max(...corner));

  const named = new Set<string>();
  while (state.distance_m > 12) {
    const before = state;
    await user.wheel(-250);
    state = await user.advance(0.5);
    expect(state.distance_m / before.distance_m).toSatisfy(
      (step: number) => step > 0.2 && step < 1,
    );
    for (const { name } of state.marks) named.add(name);
    // What is followed never leaves the picture.
    const followed = state.marks.filter(({ name }) => /^(Solar system|Mars|Lander)$/.test(name));
    if (state.distance_m > 400) expect(followed).not.toEqual([]);
  }
  expect([...named]).toEqual(expect.arrayContaining(["Solar system", "Neptune", "Mars", "Lander"]));

  await user.press("5");
  expect((await user.settle()).globe).toBe("Mars");
  const [ground, sky, hull] = await user.colours([0.2, 0.85], [0.2, 0.12], [0.5, 0.42]);
  for (const [red, , blue] of [ground, sky]) expect(red).toBeGreaterThan(Math.max(1.15 * blue, 70));
  // The white hull is far less red than the ground around it.
  expect(hull[2] / hull[0]).toBeGreaterThan(ground[2] / ground[0] + 0.15);
});

test("a date gives the command line's digest, from either side and after an edit", async () => {
  const user = await open("#sky=solar-system");
  await user.page.getByRole("switch", { name: "Orbit lines" }).uncheck();
  await user.advance(1);
  for (const date of ["2050-01-01", "2013-05-06T07:08:09", "1969-07-20"]) {
    await user.goToDate(date);
    expect(await user.digest()).toBe(digestOf("solar-system", "--until", date));
  }

  await user.click(/^Jupiter/);
  await user.click("Change mass");
  await user.page.getByRole("spinbutton", { name: "New mass" }).fill("-1");
  await user.click("Change");
  await expect.poll(() => user.page.getByRole("alert").innerText()).toContain("mass");
  await user.page.getByRole("spinbutton", { name: "New mass" }).fill("30");
  await user.submit("Change");
  await user.click("Add a body");
  await user.submit("Add");
  await user.visitor.button(/^Visitor 1/).waitFor();
  const [download] = await Promise.all([
    user.page.waitForEvent("download"),
    user.click("Save the system"),
  ]);
  const saved = join(folder, "edited.toml");
  writeFileSync(saved, readFileSync(await download.path()));
  await user.goToDate("1980-01-01");
  expect(await user.digest()).toBe(digestOf(saved, "--until", "1980-01-01"));
  expect(await user.digest()).not.toBe(digestOf("solar-system", "--until", "1980-01-01"));
});

/** How far the furthest of the points is from the line. It runs often, so it makes no arrays. */
function offLinePx(points: readonly Point[], line: readonly Point[]): number {
  let worst = 0;
  for (const point of points) {
    let least = Number.POSITIVE_INFINITY;
    let from = line[0] ?? point;
    for (const to of line) {
      const x = point[0] - from[0];
      const y = point[1] - from[1];
      const run = to[0] - from[0];
      const rise = to[1] - from[1];
      const share = Math.min(Math.max((x * run + y * rise) / (run * run + rise * rise) || 0, 0), 1);
      least = Math.min(least, (x - share * run) ** 2 + (y - share * rise) ** 2);
      from = to;
    }
    worst = Math.max(worst, least);
  }
  return Math.sqrt(worst);
}

const ECCENTRIC = `name = "eccentric"
[[body]]
name = "A"
mass_suns = 1
[[body]]
name = "B"
mass_suns = 1
period_years = 1
eccentricity = 0.95
true_anomaly_deg = -150
`;

test("the lines of a binary with e = 0.95 move less than a pixel through periapsis", async () => {
  const user = await open("#sky=binary");
  await user.visitor.drop({ "eccentric.toml": ECCENTRIC });
  await user.until(({ marks }) => marks.some(({ name }) => name === "B"));
  // Closer, so that a pixel is less, and at ten days a second.
  await user.press(" ");
  await user.wheel(-100);
  await user.advance(3);
  await user.press(" ");
  const frames = await user.film(180, 1 / 60);

  const apartPx = frames.map(({ marks: [a, b] }) => (a && b ? gap(a.at, b.at) : Number.NaN));
  const nearestPx = Math.min(...apartPx);
  expect(Math.min(apartPx[0] ?? 0, apartPx.at(-1) ?? 0)).toBeGreaterThan(5 * nearestPx);
  let worstPx = 0;
  frames.slice(1).forEach(({ lines, marks }, frame) => {
    expect(lines.map(({ name }) => name).sort()).toEqual(["A", "B"]);
    for (const { name, pieces } of lines) {
      const now = pieces.flat();
      const before = frames[frame]?.lines.find((line) => line.name === name)?.pieces.flat() ?? [];
      const body = marks.find((mark) => mark.name === name)?.at ?? [Number.NaN, 0];
      worstPx = Math.max(worstPx, offLinePx([body, ...now], before), offLinePx(before, now));
    }
  });
  console.log(`The line moved by at most ${worstPx.toFixed(4)} pixels.`);
  expect(worstPx).toBeLessThan(1);
});

test("on a phone, a collision is told and undone, and a faulty file is refused", async () => {
  const user = await open("#sky=collision&follow=Theia", PHONE);
  await user.goToDate("2001");
  await expect.poll(() => user.page.getByRole("log").innerText()).toMatch(/Theia hit Young Earth/);
  expect((await user.advance(0)).followed.body).toBe("Young Earth");
  await user.goToDate("2000-02-01");
  await user.click("Bodies");
  await user.visitor.button(/^Theia.*(year|days)/).waitFor();
  await user.visitor.drop({ "bad.toml": '[[body]]\nname = "X"\nmass_sons = 1\n' });
  await expect.poll(() => user.page.getByRole("alert").innerText()).toContain("bad.toml");
});

test("the first screen leads to it, and on its own clock it runs backwards", async () => {
  const visitor = await arrive({ viewport: { width: 480, height: 400 } });
  const { page } = visitor;
  await visitor.open(site().address);
  await visitor.button("Universe").click();
  await page.getByLabel("Scale bar").waitFor();

  await page.goto(`${site().address}#sky=figure-eight`);
  await visitor.button("Run backwards").click();
  await visitor.button(/^1999-/).waitFor();
});
