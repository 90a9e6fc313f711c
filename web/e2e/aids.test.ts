import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { AID_COLOURS, AID_LABELS, AID_NAMES } from "../src/aids/palette";
import type { PilotKind } from "../src/engine/types";
import { startWith } from "./launching";
import { downrange } from "./site";
import { visits } from "./visit";
import { DESKTOP, PHONE, type Visitor } from "./visitor";

const CHASE_M = 13;
const ZOOM_A_PIXEL = 0.0015;

const { arrive, site } = visits();

async function fly(name: string, autopilot: PilotKind | null = null, device = DESKTOP) {
  const visitor = await arrive(device);
  await startWith(visitor, name, autopilot);
  await visitor.open(site().address);
  return visitor;
}

const aidSwitch = (page: Page, name: string) => page.getByRole("switch", { name });
const mark = (page: Page, name: string) => page.locator(`[data-mark="${name}"] > svg`).first();
const numbersIn = (text: string) => (text.replaceAll(",", "").match(/[\d.]+/g) ?? []).map(Number);

/** Pauses, and backs the camera off until the ground below is in the picture. */
async function standBack(visitor: Visitor): Promise<void> {
  const { page } = visitor;
  await page.keyboard.press("k");
  const { frame } = await visitor.advance(0);
  const deltaY = Math.log((1.5 * frame.height_m) / CHASE_M) / ZOOM_A_PIXEL;
  const canvas = page.getByRole("img", { name: "The lander and the planet" });
  await canvas.evaluate((node, turn) => node.dispatchEvent(new WheelEvent("wheel", turn)), {
    deltaY,
  });
  await visitor.advance(4, 0.1);
}

/** Lets the engine finish its predictions, and gives the text of `name`'s switch. */
async function noteOf(visitor: Visitor, name: string): Promise<string> {
  await visitor.advance(0.5, 0.01);
  return aidSwitch(visitor.page, name).innerText();
}

async function centreOf(page: Page, name: string): Promise<[number, number]> {
  const box = await mark(page, name).boundingBox({ timeout: 5000 });
  if (!box) throw new Error(`the mark ${name} is not shown`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Runs in the page. Draws, and counts the pixels of a colour such as #7fd8ff. */
function pixelsOf(colour: string): number {
  const wanted = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  window.downrange.draw();
  const gl = document.querySelector("canvas")?.getContext("webgl2");
  if (!gl) throw new Error("there is no picture");
  const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  gl.readPixels(
    0,
    0,
    gl.drawingBufferWidth,
    gl.drawingBufferHeight,
    gl.RGBA,
    gl.UNSIGNED_BYTE,
    pixels,
  );
  let count = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    if (wanted.every((value, i) => Math.abs(value - (pixels[at + i] ?? 0)) < 25)) count++;
  }
  return count;
}

test("each switch adds its own aid to the picture, and is remembered", async () => {
  const visitor = await fly("moon-crater");
  const { page } = visitor;
  await visitor.advance(10);
  await standBack(visitor);
  const flip = async (name: keyof typeof AID_LABELS) => {
    await aidSwitch(page, AID_LABELS[name]).click();
    await visitor.advance(0.5, 0.01);
  };
  await flip("coast");
  await flip("last_burn");
  const marks = {
    coast: "impact",
    last_burn: "last_burn",
    hardest_braking: "stop",
    nearest_landing: "landing",
  };
  for (const name of AID_NAMES) {
    const seen = async () => ({
      mark: await mark(page, marks[name]).isVisible(),
      line: name !== "last_burn" && (await page.evaluate(pixelsOf, AID_COLOURS[name])) > 0,
    });
    expect(await seen(), name).toEqual({ mark: false, line: false });
    await flip(name);
    expect(await seen(), name).toEqual({ mark: true, line: name !== "last_burn" });
    if (name !== "nearest_landing") await flip(name);
  }
  expect(await page.locator(".ball path.landing").isVisible()).toBe(true);

  await visitor.open(site().address);
  const checked = page.getByRole("switch", { checked: true });
  expect(await checked.getAttribute("aria-label")).toBe(AID_LABELS.nearest_landing);
});

test("the lines come back after a lost graphics context", async () => {
  const visitor = await fly("moon-crater");
  const { page } = visitor;
  await visitor.advance(1);
  expect(await page.evaluate(pixelsOf, AID_COLOURS.coast)).toBeGreaterThan(0);
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const context = canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    const restored = new Promise((done) => canvas?.addEventListener("webglcontextrestored", done));
    canvas?.addEventListener("webglcontextlost", () => setTimeout(() => context?.restoreContext()));
    context?.loseContext();
    await restored;
  });
  await visitor.advance(0.25);
  expect(await page.evaluate(pixelsOf, AID_COLOURS.coast)).toBeGreaterThan(0);
});

test("the lander hits the ground where, when and as fast as the impact mark said", async () => {
  const visitor = await fly("moon-crater");
  const { page } = visitor;
  const { frame: then } = await visitor.advance(16);
  await standBack(visitor);
  const [inS = 0, speed = 0] = numbersIn(await noteOf(visitor, AID_LABELS.coast));
  // The target is put under the mark, so the miss is how far off the mark was.
  await page.keyboard.press("g");
  await page.mouse.click(...(await centreOf(page, "impact")));
  await page.keyboard.press("k");
  const { outcome, target_m } = (await visitor.finish()).frame;
  expect(target_m).not.toEqual(then.target_m);
  expect(Math.abs((outcome?.time_s ?? 0) - then.time_s - inS)).toBeLessThan(0.1);
  expect(Math.hypot(outcome?.descent_rate_m_s ?? 0, outcome?.ground_speed_m_s ?? 0)).toBeCloseTo(
    speed,
    0,
  );
  // A pixel spans several metres from there.
  expect(outcome?.miss_m).toBeLessThan(10);
});

test("the countdown runs down, and is shorter for a weaker burn", async () => {
  const visitor = await fly("mars-canyon");
  const { page } = visitor;
  const read = async () => {
    await visitor.advance(0.5, 0.01);
    const text = await page.getByRole("timer", { name: "Last burn" }).innerText();
    const [inS = Number.NaN, percent] = numbersIn(text);
    return { inS, percent };
  };
  const first = await read();
  await visitor.advance(2.5);
  const later = await read();
  expect(Math.abs(first.inS - later.inS - 3)).toBeLessThan(0.4);

  await page.keyboard.press("k");
  await page.keyboard.press("z");
  const full = await read();
  await page.getByRole("slider", { name: "Throttle" }).focus();
  for (let notch = 0; notch < 6; notch++) {
    await page.keyboard.press("ArrowDown");
    await visitor.advance(0.1);
  }
  const weak = await read();
  expect([full.percent, weak.percent]).toEqual([100, 70]);
  expect(weak.inS).toBeLessThan(full.inS - 1);
});

test("pinpoint has the command line's digest, and its debrief has the optimum", async () => {
  const visitor = await fly("mars-pinpoint", "pinpoint");
  const { page } = visitor;
  await visitor.fullWarp();
  const { outcome } = (await visitor.finish()).frame;
  const flown = JSON.parse(downrange("fly", "mars-pinpoint", "--pilot", "pinpoint", "--json"));
  expect(outcome).toMatchObject({ outcome: "landed", digest: flown.digest });

  const debrief = page.getByRole("region", { name: "Debrief" });
  await debrief.getByText("Optimum").waitFor();
  const text = await debrief.innerText();
  expect(/Optimum to target\s+([\d.]+) kg/.exec(text)?.[1]).toBe(flown.optimum_fuel_kg.toFixed(1));
  expect(text).toMatch(new RegExp(`From the target\\s+${flown.miss_m.toFixed(2)}\\sm`));
});

test("pinpoint lands on a clicked target, and the command line replays that", async () => {
  const visitor = await fly("mars-pinpoint", "pinpoint");
  const { page } = visitor;
  const { frame: then } = await visitor.advance(1);
  await standBack(visitor);
  const [x, y] = await centreOf(page, "impact");
  await page.keyboard.press("g");
  await page.mouse.click(x + 12, y + 12);
  const { frame } = await visitor.until(({ frame }) => frame.step > then.step);
  await visitor.advance(0);
  const [targetX, targetY] = await centreOf(page, "target");
  expect(Math.hypot(targetX - x - 12, targetY - y - 12)).toBeLessThan(6);
  expect(frame.target_m).not.toEqual(then.target_m);

  await page.keyboard.press("k");
  await visitor.fullWarp();
  const { outcome } = (await visitor.finish()).frame;
  expect(outcome?.outcome).toBe("landed");
  expect(outcome?.miss_m).toBeLessThan(1);
  const [download] = await Promise.all([page.waitForEvent("download"), visitor.click("Save")]);
  expect(downrange("replay", await download.path(), "--json")).toContain(outcome?.digest);
});

test.each([
  ["an upright phone", PHONE],
  ["a phone on its side", { ...PHONE, viewport: { width: 844, height: 390 } }],
  ["a small window", { viewport: { width: 720, height: 640 } }],
  ["a low window", { viewport: { width: 920, height: 640 } }],
])("on %s, no part of the HUD covers another", async (_, device) => {
  const visitor = await fly("mars-canyon", null, device);
  await visitor.advance(1, 0.05);
  await visitor.page.getByRole("timer", { name: "Last burn" }).waitFor();
  const clashes = await visitor.page.evaluate(() => {
    const parts = [
      ...document.querySelectorAll(".hud :is(.panel, .stick, .ball, .coach, .burn-cue)"),
    ];
    return parts.flatMap((part, index) => {
      const a = part.getBoundingClientRect();
      const covered = parts.slice(0, index).filter((other) => {
        const b = other.getBoundingClientRect();
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      });
      const isCut = a.right > innerWidth || a.bottom > innerHeight;
      return [...covered, ...(isCut ? [document.body] : [])].map(
        (other) => `${part.className} and ${other.className || "the edge"}`,
      );
    });
  });
  expect(clashes).toEqual([]);
});
