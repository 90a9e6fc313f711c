import { expect, test } from "vitest";
import { dot, length, unit } from "../src/engine/vector";
import type { PageState } from "../src/flight/testHook";
import { downrange } from "./site";
import { visits } from "./visit";
import { PHONE, type Visitor } from "./visitor";

const { visit, site } = visits();
const FRAME_S = 0.05;

async function onMoonlet(device?: typeof PHONE): Promise<Visitor> {
  const visitor = await visit(device);
  await visitor.click(/^Play Moonlet/);
  await visitor.advance(0.5, FRAME_S);
  return visitor;
}

async function chooseInMenu(visitor: Visitor, name: string): Promise<void> {
  await visitor.click("Menu");
  await visitor.click(name);
  await visitor.click("Resume");
}

function craftOf({ side }: PageState): readonly [number, number] {
  if (!side) throw new Error("The side view is not shown");
  return side.craft;
}

/** 1 when the thrust is along the motion, and -1 when it is against it. */
const alongMotion = ({ frame }: PageState) =>
  dot(frame.thrust_direction, unit(frame.velocity_m_s, [0, 0, 0]));

test("moonlet is landed from orbit by the aids alone, with no jump in the zoom", async () => {
  const visitor = await onMoonlet();
  const { page } = visitor;
  let state = await visitor.advance(0);
  const scales = [state.side?.pixelsAMetre ?? 0];
  const flyUntil = async (isSo: (state: PageState) => unknown) => {
    for (let count = 0; !isSo(state); count++) {
      if (count > 1200) throw new Error(`It never came to ${isSo}`);
      state = await visitor.advance(FRAME_S, FRAME_S);
      scales.push(state.side?.pixelsAMetre ?? 0);
    }
  };

  // The mouse points backwards, and the wheel opens the throttle, until the path meets the ground
  // within a quarter of a turn, where the pads are. Its first impact would be on a far cliff.
  const [x, y] = craftOf(state);
  await page.mouse.move(x + 150, y + 10, { steps: 5 });
  await page.mouse.move(x + 220, y, { steps: 5 });
  await flyUntil((now) => alongMotion(now) < -0.95);
  for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, -100);
  await flyUntil(({ aids, frame }) => {
    const impact = aids?.coast?.impact;
    return impact && dot(impact.site_m, frame.position_m) > 0;
  });
  await page.keyboard.press("x");
  await page.keyboard.press("s");

  // Each cue is obeyed, until the impact that the coast shows is gentle enough to accept.
  const limits = state.world.touchdown;
  const isDue = ({ aids, frame }: PageState) =>
    (aids?.last_burn?.time_s ?? 1e9) - frame.time_s < 0.15;
  const isGentle = ({ aids }: PageState) =>
    (aids?.coast?.impact?.speed_m_s ?? 1e9) < 0.85 * limits.max_descent_rate_m_s;
  await flyUntil(({ frame }) => frame.throttle === 0);
  while (!state.frame.outcome) {
    await flyUntil((now) => now.frame.outcome || (isDue(now) && !isGentle(now)));
    await page.keyboard.down("Space");
    await flyUntil((now) => now.frame.outcome || isGentle(now) || !now.aids?.last_burn);
    await page.keyboard.up("Space");
    await flyUntil(({ frame }) => frame.outcome || frame.throttle === 0);
  }
  const { outcome } = state.frame;
  expect(outcome, outcome?.reason).toMatchObject({ outcome: "landed" });
  const ended = scales.length;
  await flyUntil(() => scales.length > ended + 50);

  const steps = scales.slice(1).map((scale, at) => Math.log(scale / (scales[at] ?? 0)));
  expect(Math.max(...steps.map(Math.abs))).toBeLessThan(0.1);
  expect(Math.exp(steps.reduce((sum, step) => sum + step))).toBeGreaterThan(10);
  await visitor.draw();
  const [download] = await Promise.all([page.waitForEvent("download"), visitor.click("Save")]);
  expect(downrange("replay", await download.path(), "--json")).toContain(outcome?.digest);
  await visitor.click("Share link");
  expect((await page.getByRole("textbox", { name: "Link" }).inputValue()).length).toBeLessThan(
    3000,
  );
});

test("each throttle scheme works the engine, and the choice is remembered", async () => {
  const visitor = await onMoonlet();
  const { keyboard, mouse } = visitor.page;
  const throttle = async (seconds = 0.2) =>
    (await visitor.advance(seconds, FRAME_S)).frame.throttle;
  await mouse.move(480, 400);
  await mouse.wheel(0, -300);
  await expect.poll(throttle).toBe(0.15);
  await mouse.wheel(0, 100);
  await expect.poll(throttle).toBe(0.1);

  await chooseInMenu(visitor, "1 to 9");
  for (const [key, share] of [
    ["3", 0.33],
    ["9", 1],
    ["0", 0],
  ] as const) {
    await keyboard.press(key);
    expect(await throttle()).toBe(share);
  }

  await chooseInMenu(visitor, "A and Z");
  await keyboard.down("a");
  await throttle(1);
  await keyboard.up("a");
  expect(await throttle()).toBe(0.45);
  await keyboard.down("z");
  expect(await throttle(1.2)).toBe(0);
  await keyboard.up("z");

  await chooseInMenu(visitor, "Buttons");
  await visitor.open(site().address);
  await visitor.click(/^Play Moonlet/);
  const gravities = async () => {
    const { frame } = await visitor.advance(0.2, FRAME_S);
    return frame.throttle / frame.hover_throttle;
  };
  await mouse.move(480, 400);
  await mouse.down({ button: "left" });
  expect(await gravities()).toBeCloseTo(1.1, 1);
  await mouse.down({ button: "right" });
  expect(await gravities()).toBeCloseTo(1.6, 1);
  await mouse.up({ button: "left" });
  expect(await gravities()).toBeCloseTo(0.5, 1);
  await mouse.up({ button: "right" });
  expect(await gravities()).toBe(0);
});

test("on Mars, the side view's cue moves with the burn setting, and a click sets the target", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.click("Fly now");
  await page.keyboard.press("v");
  await visitor.until(({ side }) => side !== null);
  await page.keyboard.press("k");
  const cueAt = async (throttle: number) =>
    (await visitor.until(({ aids }) => aids?.last_burn?.throttle === throttle)).aids?.last_burn;
  const full = await cueAt(1);
  for (let notch = 0; notch < 3; notch++) await page.keyboard.press("[");
  expect((await cueAt(0.85))?.height_m).toBeGreaterThan(1.1 * (full?.height_m ?? Number.NaN));

  const before = await visitor.advance(3, FRAME_S);
  const [x] = craftOf(before);
  await page.keyboard.press("g");
  await page.mouse.click(x + 100, 560);
  const { frame, side } = await visitor.until(
    (now) => `${now.frame.target_m}` !== `${before.frame.target_m}`,
  );
  const cosine = dot(
    unit(frame.target_m ?? [0, 0, 0], [0, 0, 0]),
    unit(frame.position_m, [0, 0, 0]),
  );
  const awayPx = Math.acos(cosine) * length(frame.position_m) * (side?.pixelsAMetre ?? 0);
  expect(Math.abs(awayPx - 100)).toBeLessThan(3);
  expect(frame.hold).toBe("up");
  await visitor.draw();
  await visitor.click("Land there by autopilot");
  await page.keyboard.press("k");
  expect((await visitor.advance(0.25)).frame.autopilot).toBe("pinpoint");
  await page.keyboard.press("v");
  await visitor.until(({ side }) => side === null);
});

test("a finger points and a thumb burns at 390 x 844, clear of the panels", async () => {
  const visitor = await onMoonlet(PHONE);
  const { page } = visitor;
  const [x, y] = craftOf(await visitor.advance(1, FRAME_S));
  const burn = await visitor.button(/^Burn/).boundingBox();
  if (!burn) throw new Error("There is no burn button");
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [
    { x: x + 120, y, id: 0 },
    { x: burn.x + burn.width / 2, y: burn.y + burn.height / 2, id: 1 },
  ];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  const burning = await visitor.advance(1, FRAME_S);
  expect(burning.frame.throttle).toBe(0.75);
  expect(alongMotion(burning)).toBeLessThan(-0.8);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  for (let state = burning; !state.frame.outcome; ) {
    state = await visitor.advance(1, FRAME_S);
    expect(state.frame.throttle).toBe(0);
    const under = await page.evaluate(
      ([x, y]) => document.elementFromPoint(x, y)?.className,
      craftOf(state),
    );
    expect(under).toBe("side");
  }
});

test("a gamepad points and burns, and a locked shape leaves black bars", async () => {
  const visitor = await onMoonlet();
  const { page } = visitor;
  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, at) => ({
      pressed: at === 7,
      value: Number(at === 7),
    }));
    const pad = { mapping: "standard", axes: [-1, 0, 0, 0], buttons };
    Object.assign(navigator, { getGamepads: () => [pad] });
  });
  const state = await visitor.advance(1, FRAME_S);
  expect(state.frame.throttle).toBe(0.75);
  expect(alongMotion(state)).toBeGreaterThan(0.8);

  const litAtEdge = () =>
    page.evaluate(() => {
      window.downrange.draw();
      const pen = document.querySelector<HTMLCanvasElement>("canvas.side")?.getContext("2d");
      return pen?.getImageData(0, 0, 150, 640).data.some((value, at) => at % 4 < 3 && value > 0);
    });
  expect(await litAtEdge()).toBe(true);
  await chooseInMenu(visitor, "1:1");
  expect(await litAtEdge()).toBe(false);
});
