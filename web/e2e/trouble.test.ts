import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { visits } from "./visit";

const { arrive, visit, site } = visits();

test("dropped files open, their text stays text, and bad ones are refused by name", async () => {
  const visitor = await visit();
  const { page } = visitor;
  const title = "<b>Mine</b> & yours";
  await visitor.drop({
    "mine.toml": `\ufeffbase = "mars-10km"\r\nname = "${title}"\r\n`,
    "pilot.toml": 'kind = "classic"',
  });
  const { frame } = await visitor.until(({ world }) => world.title === title);
  expect(frame.autopilot).toBe("classic");
  expect(await page.getByRole("heading", { level: 1 }).innerText()).toBe(title);

  const bad = {
    "typo.toml": "[wnid]",
    "cut.hgt": "short",
    "a.json": "{",
    "b.docx": "",
    "c.jpg": "",
  };
  for (const [name, content] of Object.entries(bad)) {
    await visitor.drop({ [name]: content });
    await page.getByRole("alert").filter({ hasText: name }).waitFor();
  }
  await visitor.click("Dismiss");
  expect((await visitor.advance(1)).world.title).toBe(title);

  // Every sample is 0x0404, or 1028 m.
  await visitor.drop({ "N10E020.hgt": new Uint8Array(2 * 1201 * 1201).fill(4) });
  const over = await visitor.until(({ world }) => world.scenario_toml.includes("N10E020.hgt"));
  expect(over.frame.latitude_deg).toBeCloseTo(10.5, 1);
  expect(Math.abs(over.frame.altitude_m - over.frame.height_m - 1028)).toBeLessThan(50);

  await visitor.drop({ "N10E020.hgt": new Uint8Array(1000) });
  await visitor.page.getByRole("alert").getByText("N10E020.hgt").waitFor();
  await visitor.advance(1);
  await visitor.page.keyboard.press("r");
  expect((await visitor.advance(0)).frame.step).toBe(0);
});

test("a damaged link says so over the first screen, and a lost context pauses", async () => {
  const visitor = await arrive();
  const { page } = visitor;
  expect((await visitor.open(site().address, "#flight=eJyrVkrLz1eyUkpKLFKq")).mode).toBe("title");
  expect(await page.getByRole("alert").innerText()).toContain("link is damaged");

  await visitor.click("Fly now");
  const expectMars = async () => {
    const [red = 0, green = 0, blue = 0] = await visitor.groundColour();
    expect(red).toBeGreaterThan(60);
    expect(red).toBeGreaterThan(1.2 * green);
    expect(green).toBeGreaterThan(blue);
  };
  await expectMars();
  const context = await page.evaluateHandle(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  const notice = page.getByText("The graphics were interrupted");
  await context.evaluate((extension) => extension?.loseContext());
  await notice.waitFor();
  expect((await visitor.advance(1)).frame.step).toBe(0);
  await context.evaluate((extension) => extension?.restoreContext());
  await notice.waitFor({ state: "hidden" });
  expect((await visitor.advance(1)).frame.step).toBeGreaterThan(0);
  await expectMars();
});

test.each([
  [
    "WebGL 2",
    "HTMLCanvasElement.prototype.getContext = () => null",
    ["Workshop", "Puzzle debugger"],
  ],
  ["WebAssembly", "delete window.WebAssembly", []],
])("without %s, the page says so, and offers what still works", async (missing, script, views) => {
  const { page } = await arrive();
  await page.addInitScript(script);
  await page.goto(site().address);
  await page.getByRole("heading", { name: `This browser has no ${missing}` }).waitFor();
  expect(await page.getByRole("button").allInnerTexts()).toEqual(views);
});

test("opened as a file, the page says that it needs a server", async () => {
  const { page, errors } = await arrive();
  await page.goto(pathToFileURL(resolve(join(site().folder, "index.html"))).href);
  await page.getByRole("heading", { name: "This page needs a web server" }).waitFor();
  // The browser's refusal of the modules is the very thing that is being explained.
  errors.length = 0;
});
