import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { pack } from "../src/design/packing";
import { encode, newProject, onScenario } from "../src/workshop/work/project";
import { downrange, play } from "./site";
import { Tinkering } from "./tinkering";
import { visits } from "./visit";
import { PHONE } from "./visitor";

const { arrive, site } = visits();
const folder = mkdtempSync(join(tmpdir(), "downrange-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const LAPTOP = { viewport: { width: 1280, height: 800 } };
/** As it stands, it comes down too fast. */
const PILOT = `let gain = tune(0.4, 0.01, 5);   // throttle for each m/s too fast
let kh = tune(0.4, 0.005, 0.5);
fn step(lander) {
    let excess = lander.descent_rate_m_s - 0.5 - kh * lander.height_m;
    lander.throttle = 0.6 + gain * excess;
    plot("excess", excess);
}
`;

const json = (...args: string[]) => JSON.parse(downrange(...args, "--json"));
const tinkering = async (hash = "#workshop", device = LAPTOP) =>
  Tinkering.open(await arrive(device), `${site().address}?test${hash}`);

test("an empty script becomes an evolved, shared and replayed landing", async () => {
  const user = await tinkering();
  const { page } = user;
  await user.write("");
  await user.sees(user.faultNote, "fn step(lander)");
  await page.keyboard.type("fn step(lander) {\nlander.thro");
  await user.sees(page.getByRole("listbox", { name: "Completions" }), "throttle");

  await user.write(PILOT);
  await user.sees(user.verdict, "Crashed");
  await page.getByRole("img", { name: "Plot: excess" }).waitFor();
  await page.getByRole("slider", { name: "kh" }).fill("156");
  await user.sees(user.verdict, "Landed");
  expect(await user.script()).toBe(PILOT.replace("tune(0.4, 0.005", "tune(0.0301, 0.005"));
  await user.click("Undo");
  await user.sees(user.verdict, "Crashed");

  await page.getByLabel("Seed").fill("7");
  await user.tab("Evolve");
  await page.getByLabel("Generations").fill("6");
  await page.getByLabel("Population").fill("8");
  await user.click("Evolve");
  const out = join(folder, "evolved.rhai");
  const search = ["--seed", "7", "--generations", "6", "--population", "8", "--out", out];
  json("evolve", "mars-10km", "--pilot", file("start.rhai", PILOT), ...search, "--runs", "1");
  await user.sees(user.verdict, "Finished after 6 generations");
  await user.click("Fly the best");
  await user.sees(user.verdict, "Landed");
  const evolved = await user.script();
  expect(evolved).not.toBe(PILOT);
  expect(evolved).toBe(readFileSync(out, "utf8"));

  await user.click("Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const friend = await tinkering(new URL(link).hash, { viewport: { width: 960, height: 640 } });
  const flown = json("fly", "mars-10km", "--pilot", out, "--seed", "7");
  await friend.sees(friend.stat("Fuel"), flown.fuel_used_kg.toFixed(2));
  await friend.click("Watch in 3D");
  const frame = await (await friend.page.waitForSelector("iframe")).contentFrame();
  await frame?.waitForFunction(() => "downrange" in window, null, { polling: 50 });
  await frame?.evaluate(async () => void (await window.downrange.advance(0)));
  await frame?.getByRole("slider", { name: "Time" }).press("End");
  const shown = await frame?.evaluate(
    async () => (await window.downrange.advance(0)).frame.outcome,
  );
  expect(shown).toMatchObject({ outcome: "landed", digest: flown.digest });
  await friend.click("Back to the workshop");
  expect(await friend.script()).toBe(evolved);

  await page.reload();
  expect(await user.script()).toBe(evolved);
});

test("each kind of broken script says what is wrong and where, and the editor goes on", async () => {
  const user = await tinkering();
  const inStep = (line: string) => `let kept = [];\nfn step(lander) {\n    ${line}\n}`;
  for (const [line, message] of [
    ["if lander.time_s > 2 { loop {} }", /Line 3, 2\.\d s into the flight: .*endless loop/],
    ["kept.push(1); kept += kept;", /Line 3, \d\.\d s into the flight: .*memory/],
    ["lander.throttle = 0.0 / 0.0;", /Line 3, 0\.0 s into the flight: .*(NaN|not a number)/],
    ["lander.throttle = (1;", /Line 3: syntax error/],
  ] as const) {
    await user.write(inStep(line));
    await user.sees(user.faultNote, message);
    await user.sees(user.verdict, message);
    expect(await user.page.locator(".fault-line").textContent()).toContain(line);
  }
  await user.write(PILOT);
  await user.sees(user.verdict, "Crashed");
  expect(await user.faultNote.count()).toBe(0);
});

test("a link's text stays text, its script stays in the sandbox, and saved work stays", async () => {
  const user = await tinkering();
  const { page } = user;
  await user.write(PILOT);
  const saved = await user.stored();
  const id = Object.keys(saved)[0]?.split(".").at(-1);
  const markup = "<img src=x onerror=document.title='run'>";
  const follow = async (script: string, more = {}) => {
    const project = newProject("My first pilot", script, onScenario("mars-10km"));
    await page.goto(
      `${site().address}?test#workshop=${await pack(encode(project, { id, ...more }))}`,
    );
  };
  const [printed, plotted] = [`print("${markup}")`, `plot("${markup.slice(0, 11)}>", 1)`];
  await follow(
    `let a = tune(1, 0, 2); // ${markup}\nfn step(l) { ${printed}; ${plotted}; if l.time_s > 1 { throw "${markup}" } }`,
    { name: markup },
  );
  await user.sees(user.faultNote, markup);
  await user.sees(page.locator(".log"), markup);
  expect(await page.getByLabel("Name").inputValue()).toBe(markup);
  expect(await page.locator("img[src=x]").count()).toBe(0);
  for (const word of ["eval", "import"]) {
    await follow(`fn step(l) { ${word}("1"); }`);
    await user.sees(user.verdict, new RegExp(`has a mistakeLine 1: .*${word}`));
  }
  await follow(" ".repeat(2 ** 21));
  await user.sees(page.getByRole("alert"), "more than 1 MiB");
  expect(await user.stored()).toEqual(saved);

  await user.write("// changed");
  const after = await user.stored();
  expect(after).toMatchObject(saved);
  expect(Object.keys(after)).toHaveLength(2);
  await page.evaluate(() => history.go(-4));
  await user.sees(user.editor, "let excess");
  const elsewhere = user.visitor.requests.filter((address) => !address.startsWith(site().address));
  expect(elsewhere).toEqual([]);
});

test("`play` opens a script, whose trial is the command line's, and a failure replays", async () => {
  const script = file("mine.rhai", PILOT);
  const conditions = ["mars-10km", "--pilot", script, "--rough", "--seed", "3"];
  const served = await play(...conditions);
  onTestFinished(served.close);
  const user = await Tinkering.open(await arrive(LAPTOP), served.address);
  expect(await user.script()).toBe(PILOT);
  await user.tab("Trial");
  await user.click("Run the trial");
  const trial = json("trial", ...conditions, "--runs", "100");
  await user.sees(user.verdict, new RegExp(`${trial.landed} of 100 flights passedmine`));
  await user.page.getByText(trial.digest).waitFor();

  const failure = user.page.locator(".failures button").nth(2);
  const flight = /\d+/.exec(await failure.innerText())?.[0] ?? "";
  await failure.click();
  await user.sees(user.verdict, json("fly", ...conditions, "--flight", flight).reason.slice(1));

  await user.tab("Compare");
  await user.click("Compare");
  const classic = json(
    "trial",
    "mars-10km",
    "--pilot",
    "classic",
    "--rough",
    "--seed",
    "3",
    "--runs",
    "100",
  );
  const row = user.page.getByRole("row", { name: "Classic" });
  await user.sees(row, `${classic.landed}/100${classic.mean_fuel_used_kg.toFixed(2)}`);
});

test("dropped files are opened, and a second tab follows the first", async () => {
  const user = await tinkering();
  await user.visitor.drop({
    "hop.rhai": Buffer.from(`\ufeff${PILOT.replaceAll("\n", "\r\n")}`, "utf16le"),
    "quick.rhai": "fn cost(flight) { flight.time_s }\nfn passed(flight) { flight.time_s < 0.1 }",
    "low.toml": 'base = "moon-10km"\n[start]\nheight_m = 0.7\n',
  });
  await user.sees(user.verdict, "Landed, but did not pass");
  expect(await user.script()).toBe(PILOT);

  const [popup] = await Promise.all([
    user.page.waitForEvent("popup"),
    user.page.evaluate(() => void open(location.href)),
  ]);
  const second = new Tinkering(user.visitor, popup);
  await second.sees(second.editor, "let excess");
  await second.editor.press("Z");
  await user.sees(user.editor, "Zlet gain");
  await user.click("Undo");
  await second.sees(second.editor, /^let gain/);
  expect(Object.keys(await user.stored())).toHaveLength(1);
});

test("on a phone without WebGL, a lesson fails at first, is passed, and stays passed", async () => {
  const visitor = await arrive(PHONE);
  await visitor.page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, kind: string) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    } as typeof getContext;
  });
  const user = await Tinkering.open(visitor, `${site().address}#lesson=hover`);
  const standing = user.page.getByRole("region", { name: "Lesson" }).getByRole("status");
  await user.click("Check");
  await user.sees(standing, /Not yet: 0 of/);
  const solution = new URL("../../crates/lab/lessons/hover/solution.rhai", import.meta.url);
  await user.write(`// Mine\n${readFileSync(solution, "utf8")}`);
  await user.click("Check");
  await user.sees(standing, /Lesson passed.*Your fuel: [\d.]+\skg. Best known/);
  await user.page.reload();
  await user.sees(user.editor, "// Mine");
  await user.click("Lessons");
  await user.sees(user.page.getByRole("dialog"), "You have passed 1 of");
});
