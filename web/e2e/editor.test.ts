import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { downrange } from "./site";
import { visits } from "./visit";
import { PHONE, type Visitor } from "./visitor";

const { visit, site } = visits();
const folder = mkdtempSync(join(tmpdir(), "downrange-"));
afterAll(() => rmSync(folder, { recursive: true }));

type Place = [x: number, y: number];

/** Its points are far enough apart for a finger. */
const HEXAGON = `base = "moonlet"
name = "Hexagon"
vehicle.fuel_kg = 61
outline.points = [[110, 0], [55, 95], [-55, 95], [-110, 0], [-55, -95], [55, -95]]`;

/** Drops a scenario on the page, and opens the editor on it. */
async function edit(visitor: Visitor, toml: string, title: string) {
  await visitor.drop({ "world.toml": toml });
  await visitor.until(({ world }) => world.title === title);
  return openEditor(visitor);
}

async function openEditor(visitor: Visitor) {
  const { page } = visitor;
  await visitor.click(/^Menu/);
  await visitor.button("Edit this world").last().click();
  const root = page.getByRole("dialog", { name: "World editor" });
  const points = root.locator(".point");
  await points.first().waitFor();
  const button = (name: string) => root.getByRole("button", { name, exact: true });
  return {
    root,
    points,
    button,
    trouble: root.locator(".trouble"),
    ground: () => root.locator("path.ground").getAttribute("d"),
    async place(index: number): Promise<Place> {
      const box = await points.nth(index).boundingBox();
      if (!box) throw new Error(`Point ${index} is not shown.`);
      return [box.x + box.width / 2, box.y + box.height / 2];
    },
    async save(): Promise<{ path: string; toml: string }> {
      const saved = page.waitForEvent("download");
      await button("Save as a scenario").click();
      const path = join(folder, (await saved).suggestedFilename());
      await (await saved).saveAs(path);
      return { path, toml: readFileSync(path, "utf8") };
    },
  };
}

const digestOf = (...args: string[]): string =>
  JSON.parse(downrange("fly", ...args, "--json")).digest;
const rows = (toml: string) => toml.match(/\{ x_m.*\}/g) ?? [];

async function drag({ page }: Visitor, from: Place, to: Place): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

test("a world is edited, saved, flown as on the command line, and reopened", async () => {
  const visitor = await visit();
  const { page } = visitor;
  const editor = await edit(visitor, HEXAGON, "Hexagon");
  const [[east, y], [west]] = [await editor.place(0), await editor.place(3)];
  const pixelsAMetre = (east - west) / 220;

  await drag(visitor, [east, y], [east + 15 * pixelsAMetre, y]);
  await editor.root.getByRole("slider", { name: "Hardness" }).fill("2.5");
  // Halfway between two points, a B-spline is 23/48 of each and 1/48 of their neighbours.
  await page.mouse.click(west + 110 * pixelsAMetre, y - 91 * pixelsAMetre);
  await editor.root.getByRole("switch", { name: "Landing pad" }).check();
  await page.mouse.click(...(await editor.place(6)));
  await editor.button("Delete").click();
  await editor.root.getByRole("textbox", { name: "Name" }).fill("My <b>rock</b>");

  const { path, toml } = await editor.save();
  expect(path).toMatch(/my-b-rock-b\.toml$/);
  expect(rows(toml)).toEqual([
    expect.stringMatching(/x_m = 12[45][.\d]*, y_m = .*, hardness = 2.5 /),
    "{ x_m = 55, y_m = 95 }",
    expect.stringMatching(/y_m = 91[.\d]*, pad_m = 18/),
    "{ x_m = -55, y_m = 95 }",
    "{ x_m = -110, y_m = 0 }",
    "{ x_m = -55, y_m = -95 }",
  ]);
  expect(toml).toMatch(/^fuel_kg = 61 /m);
  expect(downrange("scenarios", path)).toBe(toml);

  await editor.button("Fly").click();
  const { world } = await visitor.until(({ world }) => world.title === "My <b>rock</b>");
  expect(world.scenario_toml).toBe(toml);
  expect(world.outline?.pads_m).toHaveLength(1);
  expect(world.par?.outcome.digest).toBe(digestOf(path));

  const stranger = await visit();
  const reopened = await edit(stranger, toml, world.title);
  expect((await reopened.save()).toml).toBe(toml);
});

test("keys alone edit; a faulty shape is explained; work outlasts closing and a reload", async () => {
  const visitor = await visit();
  const { keyboard } = visitor.page;
  let editor = await edit(visitor, HEXAGON, "Hexagon");
  const first = await editor.ground();
  for (const key of [".", ".", "5", "a", "p", "Shift+ArrowUp"]) await keyboard.press(key);
  expect(rows((await editor.save()).toml).slice(1, 3)).toEqual([
    "{ x_m = 55, y_m = 95, hardness = 5 }",
    expect.stringMatching(/x_m = 0, y_m = 10\d.*pad_m = 19 /),
  ]);
  const edited = await editor.ground();

  const [x, y] = await editor.place(4);
  await drag(visitor, await editor.place(1), [x - 40, y]);
  expect(await editor.trouble.innerText()).toContain("crosses itself");
  expect(await editor.button("Fly").isDisabled()).toBe(true);
  await keyboard.press("Escape");
  await keyboard.press("Escape");
  await editor.root.waitFor({ state: "hidden" });

  await visitor.open(site().address);
  editor = await edit(visitor, HEXAGON, "Hexagon");
  expect(await editor.trouble.innerText()).toContain("crosses itself");
  await keyboard.press("Control+z");
  expect(await editor.ground()).toBe(edited);
  await editor.button("Revert").click();
  expect(await editor.ground()).toBe(first);
});

test("a seed gives the command line's world, and files open in the editor or are refused", async () => {
  const visitor = await visit();
  const editor = await edit(visitor, HEXAGON, "Hexagon");
  await editor.root.getByRole("textbox", { name: "Seed" }).fill("77");
  await visitor.page.keyboard.press("Enter");
  const { path } = await editor.save();
  const seeded = ["moonlet", "--set", "outline.seed=77", "--set", "vehicle.fuel_kg=61"];
  expect(digestOf(path)).toBe(digestOf(...seeded));

  const pick = async (toml: string) => {
    writeFileSync(join(folder, "picked.toml"), toml);
    const chooser = visitor.page.waitForEvent("filechooser");
    await editor.button("Open a file").click();
    await (await chooser).setFiles(join(folder, "picked.toml"));
  };
  await pick('base = "mars-10km"');
  await editor.root
    .getByRole("alert")
    .getByText(/picked\.toml.*no \[outline\]/)
    .waitFor();
  await pick(HEXAGON);
  await expect.poll(() => editor.points.count()).toBe(6);
});

test("on a phone, fingers drag a point and pinch, and every button is on the screen", async () => {
  const visitor = await visit(PHONE);
  const editor = await edit(visitor, HEXAGON, "Hexagon");
  const screen = await visitor.page.context().newCDPSession(visitor.page);
  const swipe = async (from: Place[], to: Place[]) => {
    for (const [type, places] of [
      ["touchStart", from],
      ["touchMove", to],
      ["touchEnd", []],
    ] as const) {
      const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  const width = async () => (await editor.place(0))[0] - (await editor.place(3))[0];

  const [[x, y], before] = [await editor.place(0), await width()];
  await swipe([[x + 12, y]], [[x - 18, y]]);
  await expect.poll(width).toBeCloseTo(before - 30, 0);
  const fingers = (apart: number): Place[] => [
    [195, y - apart],
    [195, y + apart],
  ];
  await swipe(fingers(30), fingers(60));
  await expect.poll(width).toBeCloseTo(2 * (before - 30), 0);

  for (const name of ["Undo", "Close", "Add point", "Delete", "Save as a scenario", "Fly"]) {
    const box = await editor.button(name).boundingBox();
    expect(box && box.x + box.width <= 390 && box.y + box.height <= 844, name).toBe(true);
    expect(box?.height).toBeGreaterThanOrEqual(44);
  }
});
