import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { afterAll, afterEach, expect, test } from "vitest";
import type { MapFile, Snapshot } from "../src/arena/protocol";
import { type ArenaSite, arena, downrange } from "./site";
import { visits } from "./visit";
import { DESKTOP, PHONE } from "./visitor";

const { arrive } = visits();
const folder = mkdtempSync(join(tmpdir(), "downrange-"));
const sites: ArenaSite[] = [];
afterEach(() => Promise.all(sites.splice(0).map((site) => site.kill())));
afterAll(() => rmSync(folder, { recursive: true }));

const ANY_PORTS = ["--port", "0", "--http-port", "0"];
const PATIENT = { timeout: 60_000 };
const MARKUP = "<img src=x onerror=alert(1)>";

async function start(...args: string[]): Promise<ArenaSite> {
  const site = await arena(...args);
  sites.push(site);
  return site;
}

async function open(site: ArenaSite, hash: string, device = DESKTOP) {
  const visitor = await arrive(device);
  // The browser logs each refusal and lost connection, which these tests bring about.
  visitor.page.on("console", (line) => {
    if (/^(Failed to load resource|WebSocket connection)/.test(line.text())) visitor.errors.pop();
  });
  await visitor.page.goto(`${site.url}?test${hash}`);
  return visitor;
}

const snapshotOf = async (site: ArenaSite) =>
  (await (await fetch(`${site.url}arena/snapshot`)).json()) as Snapshot;

const sees = (where: Locator, text: string | RegExp) =>
  where.filter({ hasText: text }).first().waitFor();

/** The mean red, green and blue of the top and of the bottom tenth of a screenshot. */
async function topAndBottom(page: Page, where: Locator): Promise<number[][]> {
  const shot = await where.screenshot({ style: ".over { display: none }" });
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const context = new OffscreenCanvas(1, 10).getContext("2d");
    const small = { resizeWidth: 1, resizeHeight: 10, resizeQuality: "high" } as const;
    context?.drawImage(await createImageBitmap(new Blob([bytes]), small), 0, 0);
    return [0, 9].map((row) => [...(context?.getImageData(0, row, 1, 1).data ?? [])].slice(0, 3));
  }, shot.toString("base64"));
}

async function showsSkyOverLand(page: Page, where: Locator): Promise<void> {
  const blueness = async () =>
    (await topAndBottom(page, where)).map(([red = 0, , blue = 0]) => blue - red);
  await expect
    .poll(async () => {
      const [top = 0, bottom = 0] = await blueness();
      return top > 30 && bottom < 15;
    }, PATIENT)
    .toBe(true);
}

test("a spectator follows a contest on every screen, and through a restart", async () => {
  const config = join(folder, "contest.toml");
  const teams = [MARKUP, "Gannets"].map((name) => `[[team]]\nname = "${name}"\nbot = true\n`);
  writeFileSync(config, `store = "contest.db"\nstart_paused = false\n${teams.join("")}`);
  const site = await start("serve", config, ...ANY_PORTS);
  const visitor = await open(site, "");
  const { page } = visitor;

  await page.locator(".leaders button", { hasText: MARKUP }).click();
  await sees(page.locator(".subject"), `${MARKUP} A`);
  await showsSkyOverLand(page, page.locator(".scene"));
  await visitor.button("Map").click();
  await sees(page.locator(".news li"), MARKUP);

  const ports = ["--port", String(site.port), "--http-port", String(site.http_port)];
  await visitor.button("Scores").click();
  await site.kill();
  await sees(page.getByRole("status"), "The connection is lost");
  const again = await start("serve", config, ...ports);
  await page.getByRole("status").waitFor({ state: "hidden" });
  downrange(
    "arena",
    "admin",
    "pause",
    "--server",
    `127.0.0.1:${again.port}`,
    "--token",
    again.organiser_token,
  );
  await sees(page.locator(".scoreboard .phase"), "Paused");
  const { teams: standings } = await snapshotOf(again);
  expect(standings[0]?.score).toBeGreaterThan(0);
  const score = page.locator(".standings li", { hasText: MARKUP }).locator("b");
  expect(await score.innerText()).toBe(String(standings[0]?.score));

  await visitor.button("Time-lapse").click();
  const scores = () => page.locator(".leaders b").allInnerTexts();
  await expect
    .poll(async () => (await scores()).some((text) => Number(text) > 0), PATIENT)
    .toBe(true);
  await visitor.button("Run").waitFor();
  await page.getByRole("slider", { name: "Time" }).press("Home");
  await expect.poll(scores, PATIENT).toEqual(["0", "0"]);
  expect(await page.locator("img").count()).toBe(0);
});

/** Holds whichever key the task card shows, and looks at it only every 0.4 s of the game. */
function obeyTheCard(): void {
  const codes: Record<string, string> = { "↑": "ArrowUp", "↓": "ArrowDown" };
  const { send } = WebSocket.prototype;
  let [held, ticks] = ["", 0];
  WebSocket.prototype.send = function (text) {
    send.call(this, text);
    if (!String(text).includes('"tick"') || ++ticks % 4 > 0) return;
    const shown = document.querySelector(".task kbd")?.textContent ?? "";
    dispatchEvent(new KeyboardEvent("keyup", { code: held }));
    held = shown && (codes[shown] ?? `Key${shown}`);
    dispatchEvent(new KeyboardEvent("keydown", { code: held }));
  };
}

test("a newcomer who only obeys the card passes every mission and makes a delivery", async () => {
  const site = await start("serve", "--teams", "1", "--lockstep", ...ANY_PORTS);
  const visitor = await open(site, `#arena/team?token=${site.teams[0]?.token}`, {
    viewport: { width: 640, height: 400 },
  });
  await visitor.button("Fly A").waitFor();
  expect(visitor.page.url()).not.toContain("token");
  await visitor.page.evaluate(obeyTheCard);
  await visitor.button("Fly A").click();
  const standing = async () => (await snapshotOf(site)).teams[0];
  await expect
    .poll(async () => (await standing())?.deliveries, { timeout: 150_000, interval: 500 })
    .toBeGreaterThan(0);
  expect(await standing()).toMatchObject({ missions: 6, crashes: 0, failures: 0 });
});

test("a team sees its video, and flies by touch, gamepad and raw keys", async () => {
  const site = await start("serve", "--teams", "1", ...ANY_PORTS);
  const visitor = await open(site, "#arena/team", PHONE);
  const { page } = visitor;
  for (const token of ["not-a-token", site.teams[0]?.token ?? ""]) {
    await page.getByLabel("Team token").fill(token);
    await visitor.button("Join").click();
    if (token === "not-a-token") await sees(page.getByRole("alert"), /token/);
  }
  const camera = page.getByAltText("Camera of helicopter A");
  await showsSkyOverLand(page, camera);
  expect(await camera.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(320);
  const first = await camera.screenshot();

  // Another page flies, so a change in this one's picture can only come down the stream.
  const pilot = await open(site, `#arena/team?token=${site.teams[0]?.token}`, PHONE);
  await pilot.button("Fly A").click();
  const craft = async () => (await snapshotOf(site)).craft[0];
  const stick = await pilot.page.getByRole("img", { name: /^Left stick/ }).boundingBox();
  const touch = await pilot.page.context().newCDPSession(pilot.page);
  const thumb = { x: (stick?.x ?? 0) + (stick?.width ?? 0) / 2, y: (stick?.y ?? 0) + 10 };
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [thumb] });
  await sees(pilot.page.locator(".task"), "Mission 2 of 6");
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  expect(first.equals(await camera.screenshot())).toBe(false);

  await pilot.button("Assist").click();
  await pilot.page.evaluate(() => {
    const pad = { mapping: "standard", axes: [0, -1, 0, -1], buttons: [] };
    navigator.getGamepads = () => [pad as unknown as Gamepad];
  });
  await expect.poll(async () => (await craft())?.pitch_deg, PATIENT).toBeLessThan(-15);
  await pilot.page.evaluate(() => Reflect.deleteProperty(navigator, "getGamepads"));
  await pilot.button("Raw").click();
  await pilot.page.keyboard.down("ArrowRight");
  await expect.poll(async () => (await craft())?.roll_deg, PATIENT).toBeGreaterThan(10);
  expect((await craft())?.mode).toBe("controls");
});

test("the editor places, checks, undoes, remembers and saves", async () => {
  const path = join(folder, "map.json");
  const pads = [
    { x_m: 8000, y_m: 8000, fuel: true },
    { x_m: 3000, y_m: 3000 },
  ];
  writeFileSync(path, JSON.stringify({ pads, objects: [] }));
  const visitor = await open(await start("edit", path, "--http-port", "0"), "#arena-editor");
  const { page } = visitor;
  const [map, verdict] = [
    page.getByRole("img", { name: "Map of the arena" }),
    page.locator(".verdict"),
  ];
  await sees(verdict, "2 pads and 0 landmarks");

  await visitor.button("Tower").click();
  await map.click();
  await sees(verdict, "Tower 0 must stand 10 m clear of pad 0");
  expect(await visitor.button("Save").isDisabled()).toBe(true);
  await page.getByLabel("East, m").fill("9000");
  await sees(verdict, "2 pads and 1 landmarks");

  await visitor.button("Pad").click();
  await map.click({ position: { x: 300, y: 100 } });
  await visitor.button("Select").click();
  await map.dragTo(map, { sourcePosition: { x: 300, y: 100 }, targetPosition: { x: 300, y: 400 } });
  await page.keyboard.press("Delete");
  await sees(verdict, "2 pads");
  await page.keyboard.press("Control+z");
  await sees(verdict, "3 pads");

  await page.reload();
  await sees(verdict, "3 pads and 1 landmarks · not saved");
  await visitor.button("Save").click();
  await sees(page.locator(".toast"), "Saved to map.json");
  const saved: MapFile = JSON.parse(readFileSync(path, "utf8"));
  expect(saved.objects).toMatchObject([{ kind: "tower", x_m: 9000 }]);
  expect(saved.pads[2]?.y_m).toBeLessThan(8000);

  await visitor.drop({ "broken.json": '{"pads": 3}' });
  await sees(page.getByRole("alert"), /^broken\.json: .*not a map file/i);
  await visitor.drop({ "other.json": JSON.stringify({ pads, objects: [] }) });
  await sees(verdict, "2 pads and 0 landmarks");
});
