import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Debugging } from "./debugging";
import { downrange } from "./site";
import { visits } from "./visit";
import { PHONE } from "./visitor";

const { arrive, visit, site } = visits();
const folder = mkdtempSync(join(tmpdir(), "downrange-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const HILLS = "5\n0 800\n1500 200\n3500 200\n5000 1200\n6999 600\n2500 1500 0 0 500 0 0\n";
/** Its pad is under a roof, whose tip is at 4000 1100. */
const CAVE =
  "8\n0 1500\n3000 1400\n4000 1100\n1000 900\n1200 200\n2500 200\n5000 100\n6999 700\n2000 2500 0 0 1500 0 0\n";

const BOT = `let turn = 0;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (line.split(" ").length !== 7) return;
  console.error("<b>turn " + turn++ + "</b> read " + line);
  console.log(turn < 20 ? "0 2" : "10 3");
});`;

function refereed(...player: string[]) {
  const record = join(folder, "game.json");
  const level = file("hills.txt", HILLS);
  const report = downrange("puzzle", "referee", level, "--record", record, "--json", ...player);
  const { states, reason } = JSON.parse(report);
  return { record, states: states as number[][], reason: reason as string };
}

async function debugging(level?: string, device = { viewport: { width: 1280, height: 800 } }) {
  const user = await Debugging.open(await arrive(device), `${site().address}#puzzle`);
  if (level) await user.dropLevel(level);
  return user;
}

test("a bot's recording is replayed with its states, commands and messages", async () => {
  const patience = ["--first-turn-ms", "20000", "--turn-ms", "20000"];
  const { record, states, reason } = refereed(
    ...patience,
    "--",
    process.execPath,
    file("bot.cjs", BOT),
  );
  const user = await debugging();
  await user.visitor.drop({ "game.json": readFileSync(record) });
  await user.sees(user.verdict, reason);
  for (let turn = 0; turn < 21; turn++) await user.press("ArrowRight");
  expect(await user.shown()).toEqual(states[21]);
  await user.sees(user.fact("Command"), "10 3");
  await user.sees(user.fact("Time taken"), /\d ms/);
  await user.sees(user.page.locator(".messages"), `<b>turn 21</b> read ${states[21]?.join(" ")}`);
  await user.photograph("replay");
  await user.slider("Turn").fill("3");
  expect(await user.shown()).toEqual(states[3]);
  await user.click("20×");
  await user.click("Run");
  await expect.poll(() => user.shown(), { timeout: 30_000 }).toEqual(states.at(-1));
  const saved = await user.download("Save recording");
  expect(JSON.parse(saved)).toEqual(JSON.parse(readFileSync(record, "utf8")));
});

test("the page opens on the level or the recording that it was launched with", async () => {
  const { record, reason } = refereed("--commands", file("fall.txt", "0 0\n".repeat(40)));
  const user = new Debugging(await arrive());
  const launch = async (puzzle: object) => {
    await user.page.route("**/launch.json", (route) => route.fulfill({ json: { puzzle } }));
    await user.page.goto(site().address);
  };
  await user.page.route("**/game.json", (route) => route.fulfill({ path: record }));
  await launch({ name: "game.json", level: null, recording: "game.json" });
  await user.sees(user.verdict, reason);
  await launch({ name: "cave.txt", level: CAVE, recording: null });
  await user.sees(user.levelName, "cave.txt");
});

test("a game by hand, taken over and undone, is the one that the referee plays", async () => {
  const user = await debugging(HILLS);
  await user.visitor.drop({ "plan.txt": "0 1\n0 2\n0 0\n0 0\n" });
  await user.sees(user.fact("Player"), "plan.txt");
  await user.press("ArrowRight", "ArrowRight");
  await user.click("Play from this turn");
  await user.press("ArrowUp", "ArrowLeft", "Space", "Space", "Space", "z", "ArrowRight", "Space");
  const commands = await user.download("Save commands");
  expect(commands).toBe("0 1\n0 2\n15 3\n15 3\n0 3\n");
  const { record, states } = refereed("--commands", file("hand.txt", commands));
  expect(await user.shown()).toEqual(states[5]);
  const { bot, level_name, ...game } = JSON.parse(await user.download("Save recording"));
  expect([bot, level_name]).toEqual(["by hand", "level.txt"]);
  expect(JSON.parse(readFileSync(record, "utf8"))).toMatchObject(game);
  await user.photograph("play");
  await user.click("6×");
  await user.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await user.sees(
    user.verdict,
    /Crashed on the pad\s*vertical speed -\d+ is beyond the limit of 40/i,
  );
});

test("the strict reading crashes a landing that only rounding allows", async () => {
  const user = await debugging("2\n0 100\n6999 100\n3000 120 0 -40 100 0 4\n");
  await user.visitor.drop({ "plan.txt": "0 4\n" });
  await user.sees(user.verdict, "Landed with 96 l");
  await user.dropLevel("2\n0 100\n6999 100\n3000 160 0 -40 100 0 4\n");
  await user.visitor.drop({ "plan.txt": "0 4\n0 3\n" });
  await user.sees(user.verdict, "Landed with 93 l");
  await user.page.getByRole("switch").check();
  await user.sees(user.verdict, /vertical speed -40.422 is beyond the limit of 40/i);
});

test("levels are chosen, pasted and drawn, and faults are named", async () => {
  const user = await debugging();
  const [text, trouble] = [user.page.getByLabel("Level text"), user.page.locator(".trouble")];
  await user.click("Level");
  await user.click("cave-2");
  expect(await text.inputValue()).toBe(downrange("puzzle", "generate", "--seed", "2", "--cave"));
  await text.fill(HILLS.replace("2500 1500", "2500 100"));
  await user.sees(trouble, "Line 7: the start, at 2500 100, is on or under the ground");
  await text.fill(HILLS);
  await user.sees(trouble, /^$/);

  const lines = async () =>
    (await text.inputValue()).split("\n").map((line) => line.split(" ").map(Number));
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value, -1.5));
  await user.drag([5000, 1200], [5200, 2000]);
  await user.drag([1500, 200], [1400, 400]);
  await user.drag([6100, 1300], [6300, 2200]);
  await user.drag([2500, 1600], [1000, 2600]);
  await user.page.getByLabel("fuel", { exact: true }).fill("777");
  const drawn = [near(1400, 400), near(3500, 400), near(5200, 2000), near(6300, 2200)];
  const start = near(1000, 2500, 0, 0, 777, 0, 0);
  expect((await lines()).slice(0, 8)).toEqual([[6], [0, 800], ...drawn, [6999, 600], start]);
  await user.drag([3500, 400], [3500, 400]);
  await user.photograph("level");
  await user.click("Delete point");
  await user.sees(trouble, "no flat ground");
  await user.press("Control+z");
  const saved = await user.download("Save level");
  expect(saved).toBe(await text.inputValue());
  downrange("puzzle", "referee", file("drawn.txt", saved), "--commands", file("one.txt", "0 0\n"));

  await user.visitor.drop({ "short.txt": "3\n0 100\n6999 100\n10 2000 0 0 100 0 0\n" });
  await user.sees(user.page.getByRole("alert"), "short.txt, line 1: the number of points");
  expect(await text.inputValue()).toBe(saved);
});

test("the field leads round a cave's roof, at any zoom", async () => {
  const user = await debugging(CAVE);
  await user.click("Field");
  await user.sees(user.page.locator(".dock"), "A contour every");
  const roundTheTip = Math.hypot(2000, 1400) + Math.hypot(1500, 900);
  expect(await user.number("Round the ground")).toBeCloseTo(roundTheTip, -1);
  await user.photograph("field");
  const [near, far] = [await user.brightness([2000, 330]), await user.brightness([330, 2830])];
  expect(near).toBeGreaterThan(far + 100);

  await user.point([2000, 600]);
  await user.page.mouse.wheel(0, -700);
  await user.page.mouse.move(...(await user.pixelOf([2000, 1000])));
  // Four times as close, what were 400 m are 100.
  await expect.poll(() => user.number("Round the ground")).toBeCloseTo(500, -1.5);
  await user.press("0");
  await user.point([2000, 1200]);
  await user.sees(user.fact("Round the ground"), "no way");
});

test("a search runs, steps back to the same generation, is tuned, and is replayed", async () => {
  const user = await debugging(CAVE);
  const [counter, own] = [user.page.locator(".counter"), user.fact("This search")];
  const generation = user.page.getByRole("region", { name: "This generation" });
  await user.click("Search");
  await user.sees(user.fact("Flights tried"), "63");
  await user.sees(own, "no landing");
  await user.press("ArrowRight");
  await user.sees(counter, /^Generation 2$/);
  const second = await generation.innerText();
  await user.photograph("search-early");
  await user.click("Fast");
  await user.click("Run");
  await user.sees(own, /\d+ l/);
  await user.click("Pause");
  await user.sees(user.fact("No landing leaves"), /\d+ l/);
  const fuel = await user.number("This search");
  expect(fuel).toBeLessThanOrEqual(await user.number("No landing leaves"));
  expect(await user.number("The bot “best”")).toBeGreaterThan(0);
  await user.photograph("search");
  await user.click("Replay this search");
  await user.sees(user.verdict, `Landed with ${fuel} l`);

  await user.click("Search");
  await user.press("Home", "ArrowRight");
  await user.sees(counter, /^Generation 2$/);
  expect(await generation.innerText()).toBe(second);
  await user.slider("Population").fill("20");
  await user.sees(user.fact("Landings"), "of 20");
  await user.click("Random");
  await user.sees(user.fact("Flights tried"), "128");
});

test("two parents are shown with their children, and what made them", async () => {
  const user = await debugging(HILLS);
  const members = user.page.locator(".member");
  await user.click("Family");
  await user.sees(members.nth(3), /Crossover: .* A .* B, scoring .*\s*Mutation: .*turns? \d/);
  await user.photograph("family");
  const before = await members.allInnerTexts();
  await user.click("Breed again");
  await expect.poll(() => members.nth(2).innerText()).not.toBe(before[2]);
  expect((await members.allInnerTexts()).slice(0, 2)).toEqual(before.slice(0, 2));
  await user.page.getByRole("img", { name: "The genes" }).hover({ position: { x: 64, y: 9 } });
  await user.sees(user.page.locator(".genes"), /Turn 1: Parent A [+−]?\d+° [+−]?[01] · Parent B/);
  await user.slider("Parent B").fill("1");
  await user.sees(members.nth(2), `scoring ${/score (\S+)/.exec(before[0] ?? "")?.[1]}`);
  await user.click("Replay Child 2");
  await user.sees(user.fact("Player"), "Child 2");
});

test("the debugger needs no WebGL, and on a phone each mode fits", async () => {
  const visitor = await arrive(PHONE);
  await visitor.page.addInitScript(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
  }`);
  const user = await Debugging.open(visitor, `${site().address}#puzzle`);
  await user.sees(user.verdict, "Landed");
  for (const mode of ["Replay", "Play", "Level", "Field", "Search", "Family"]) {
    await user.page.getByRole("group", { name: "Mode" }).getByText(mode, { exact: true }).tap();
    await user.photograph(`phone-${mode}`);
    const overflow = (node: Element) => node.scrollWidth - node.clientWidth;
    for (const part of [".top-bar", ".below"]) {
      expect(await user.page.locator(part).evaluate(overflow), mode).toBe(0);
    }
  }
  await user.click("Field");
  await user.pinch([3500, 1500], 2);
  await user.page.touchscreen.tap(...(await user.pixelOf([5500, 1500])));
  expect(await user.number("From")).toBeCloseTo(4500, -2.5);
  for (const address of visitor.requests.filter((address) => address.endsWith(".js"))) {
    expect(await (await fetch(address)).text()).not.toContain("WebGLRenderer");
  }
});

test("the first screen and a dropped level lead to the debugger, and it leads back", async () => {
  const visitor = await visit(PHONE);
  const user = new Debugging(visitor);
  await user.photograph("title");
  const { x = 0, width = 0 } = (await visitor.button("Puzzle debugger").boundingBox()) ?? {};
  expect(x + width).toBeLessThan(PHONE.viewport.width);
  await user.click("Puzzle debugger");
  await user.sees(user.levelName, "open-1");
  await user.click("Puzzle debugger");
  expect(await visitor.button("Arena").count()).toBe(0);
  await user.click("Simulator");
  await user.page.waitForFunction(() => "downrange" in window, null, { polling: 50 });
  await visitor.drop({ "hills.txt": HILLS });
  await user.sees(user.levelName, "hills.txt");
});
