import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { MapFile } from "../src/arena/protocol";
import { ANY_PORTS, coloursOf, contests, order, PATIENT, sees, snapshotOf } from "./contests";
import { PHONE } from "./visitor";

const { scratch, start, open } = contests();

const MARKUP = "<img src=x onerror=alert(1)>";
const RELAY_TOKEN = "the-relay-token-of-this-test";

/** 30 teams, of which the stock bot flies the first. */
function writeContest(lastName: string): string {
  const names = [MARKUP, ...Array.from({ length: 28 }, (_, team) => `Crew ${team}`), lastName];
  const teams = names.map((name, team) => `[[team]]\nname = "${name}"\nbot = ${team === 0}`);
  const keys = ['store = "contest.db"', "start_paused = true", `relay_token = "${RELAY_TOKEN}"`];
  writeFileSync(scratch("contest.toml"), [...keys, "[game]", "seed = 1", ...teams].join("\n"));
  return scratch("contest.toml");
}

test("a spectator sees every screen, through restarts of the relay and the server", async () => {
  const server = await start("serve", writeContest("Spare"), ...ANY_PORTS);
  const feed = ["relay", "--server", `127.0.0.1:${server.port}`, "--token", RELAY_TOKEN];
  const relay = await start(...feed, "--http-port", "0");
  const visitor = await open(relay, "");
  const { page } = visitor;

  await page.locator(".leaders button", { hasText: MARKUP }).click();
  await sees(page.locator(".subject"), MARKUP);
  const scene = () => coloursOf(page.locator(".scene"));
  // The first team's craft are red.
  await expect.poll(scene, PATIENT).toSatisfy(({ red, blue }) => red > 0.001 && blue > 0.05);
  await visitor.button("Free").click();
  await page.locator(".minimap").click();
  await expect.poll(async () => (await scene()).green, PATIENT).toBeGreaterThan(0.1);
  await visitor.button("Map").click();
  order(server, "resume");
  await sees(page.locator(".news li"), `${MARKUP}passed`);

  await visitor.button("Scores").click();
  await relay.kill();
  await sees(page.locator(".banner"), "The connection is lost");
  await start(...feed, "--http-port", String(relay.http_port));
  await page.locator(".banner").waitFor({ state: "hidden" });
  await server.kill();
  await sees(page.locator(".banner"), "The relay has lost its server");
  const ports = ["--port", String(server.port), "--http-port", "0"];
  const again = await start("serve", writeContest("Latecomers"), ...ports);
  await sees(page.locator(".standings li"), "Latecomers");
  await expect
    .poll(async () => (await snapshotOf(again)).teams[0]?.score, PATIENT)
    .toBeGreaterThan(0);
  order(again, "pause");
  await sees(page.locator(".scoreboard .phase"), "Paused");
  const score = String((await snapshotOf(again)).teams[0]?.score);
  expect(await page.locator(".standings li", { hasText: MARKUP }).locator("b").innerText()).toBe(
    score,
  );
  const rowsInSight = await page.locator(".standings li").evaluateAll(
    (rows) =>
      rows.filter((row) => {
        const { right, bottom } = row.getBoundingClientRect();
        return row.contains(document.elementFromPoint(right - 9, bottom - 9));
      }).length,
  );
  expect(rowsInSight).toBe(30);

  await visitor.button("Time-lapse").click();
  const best = () => page.locator(".leaders b").first().innerText();
  await sees(page.locator(".leaders button"), MARKUP);
  await visitor.button("1500×").click();
  await expect.poll(best, PATIENT).toBe(score);
  await page.getByRole("slider", { name: "Time" }).press("Home");
  await expect.poll(best, PATIENT).toBe("0");
  expect(await page.locator("img").count()).toBe(0);
});

/** Holds whichever key the task card shows, and looks at it only every 0.4 s of the game. */
function obeyTheCard(): void {
  const codes: Record<string, string> = { "↑": "ArrowUp", "↓": "ArrowDown" };
  const { send } = WebSocket.prototype;
  // The card does not depend on the picture, and drawing would take most of the time.
  window.requestAnimationFrame = () => 0;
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
  await expect.poll(standing, { timeout: 150_000, interval: 250 }).toMatchObject({ missions: 6 });
  expect(await standing()).toMatchObject({ crashes: 0, failures: 0 });
});

test("a team flies by touch, gamepad and raw keys, with plots, and through a restart", async () => {
  const serve = ["serve", "--teams", "1", "--store", scratch("flown.db")];
  let site = await start(...serve, ...ANY_PORTS);
  order(site, "pause");
  const pilot = await open(site, "#arena/team", PHONE);
  const { page } = pilot;
  await page.getByLabel("Team token").fill("not-a-token");
  await pilot.button("Join").click();
  await sees(page.getByRole("alert"), /token/);
  await pilot.button("Join the practice team").click();
  await pilot.button("Fly A").click();
  await sees(page.locator(".task"), "Waiting for the organiser");
  order(site, "resume");
  await sees(page.locator(".task"), "Mission 1 of 6");

  const stick = await page.getByRole("img", { name: /^Left stick/ }).boundingBox();
  const touch = await page.context().newCDPSession(page);
  const thumb = { x: (stick?.x ?? 0) + (stick?.width ?? 0) / 2, y: (stick?.y ?? 0) + 10 };
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [thumb] });
  await sees(page.locator(".task"), "Mission 2 of 6");
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await pilot.button("Plots").click();
  const plotsActualAndOutput = async () => {
    const { red, blue } = await coloursOf(page.getByRole("img", { name: /^Plot: Climb/ }));
    return red > 0 && blue > 0;
  };
  await expect.poll(plotsActualAndOutput, PATIENT).toBe(true);

  // The page takes its seat again by itself.
  await site.kill();
  site = await start(...serve, "--port", "0", "--http-port", String(site.http_port));
  const craft = async () => (await snapshotOf(site)).craft[0];
  await pilot.button("Assist").click();
  await page.evaluate(() => {
    const pad = { mapping: "standard", axes: [0, -1, 0, -1], buttons: [] };
    navigator.getGamepads = () => [pad as unknown as Gamepad];
  });
  await expect.poll(async () => (await craft())?.pitch_deg, PATIENT).toBeLessThan(-15);
  await page.evaluate(() => Reflect.deleteProperty(navigator, "getGamepads"));
  await page.keyboard.press("m");
  await page.keyboard.down("ArrowRight");
  await expect
    .poll(craft, PATIENT)
    .toSatisfy((view) => view.mode === "controls" && view.roll_deg > 10);

  await page.keyboard.up("ArrowRight");
  await pilot.button("Stop flying").click();
  order(site, "reissue", "0");
  await sees(page.getByRole("alert"), "Your token has been replaced");
});

test("a camera's stream moves, comes back after a restart, and is open in a replay", async () => {
  const serve = ["serve", "--teams", "2", "--bots", "1", "--store", scratch("practice.db")];
  const site = await start(...serve, ...ANY_PORTS);
  const { page } = await open(site, `#arena/team?token=${site.teams[1]?.token}`);
  const camera = page.getByAltText("Camera of helicopter A");
  const seesItMove = async () => {
    await expect.poll(async () => (await coloursOf(camera)).blue, PATIENT).toBeGreaterThan(0.05);
    const [first, address] = [await coloursOf(camera), await camera.getAttribute("src")];
    await expect.poll(() => coloursOf(camera), PATIENT).not.toEqual(first);
    expect(await camera.getAttribute("src")).toBe(address);
  };
  await seesItMove();
  expect(await camera.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(320);

  const before = await camera.getAttribute("src");
  await site.kill();
  const again = await start(...serve, "--port", "0", "--http-port", String(site.http_port));
  await page.locator(`img[alt$=" A"][src]:not([src="${before}"])`).waitFor();
  await seesItMove();

  await again.kill();
  const replay = await start("replay", scratch("practice.db"), "--watch", "--http-port", "0");
  await page.goto(`${replay.url}?test#arena/team`);
  await page.getByRole("button", { name: site.teams[1]?.name }).click();
  await expect
    .poll(() => camera.evaluate((image: HTMLImageElement) => image.naturalWidth), PATIENT)
    .toBe(320);
});

test("the editor places, checks, undoes, remembers and saves", async () => {
  const path = scratch("map.json");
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
  await sees(verdict, "2 pads and 1 landmark");

  await visitor.button("Pad").click();
  await map.click({ position: { x: 300, y: 100 } });
  await visitor.button("Select").click();
  await map.dragTo(map, { sourcePosition: { x: 300, y: 100 }, targetPosition: { x: 300, y: 400 } });
  await page.keyboard.press("Delete");
  await sees(verdict, "2 pads");
  await page.keyboard.press("Control+z");
  await sees(verdict, "3 pads");

  await page.reload();
  await sees(verdict, "3 pads and 1 landmark · not saved");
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
