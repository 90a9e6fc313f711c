import { expect, onTestFinished, test } from "vitest";
import { facing } from "../src/engine/vector";
import { downrange, play } from "./site";
import { visits } from "./visit";
import { PHONE } from "./visitor";

const { arrive, visit, site } = visits();

const digestOf = (name: string): string => JSON.parse(downrange("fly", name, "--json")).digest;

test("downrange play lands mars-10km by autopilot, with the command line's digest", async () => {
  const served = await play("mars-10km", "--pilot", "predictive");
  onTestFinished(served.close);
  const visitor = await arrive();
  await visitor.open(served.address);
  await visitor.fullWarp();
  const { frame } = await visitor.finish();
  expect(frame.outcome).toMatchObject({ outcome: "landed", digest: digestOf("mars-10km") });
  await visitor.draw();
});

test("the exported page, in a sub-folder, lands from orbit with the same digest", async () => {
  const visitor = await visit();
  await visitor.click("Scenarios");
  await visitor.click(/^Circular equatorial orbit/);
  await visitor.click("Watch the autopilot");
  await visitor.fullWarp();
  expect((await visitor.advance(1)).warp).toBe(10_000);
  await visitor.draw();
  await visitor.page.getByText(/^Held to .* by the ground$/).waitFor();
  const { frame } = await visitor.finish();
  expect(frame.outcome).toMatchObject({ outcome: "landed", digest: digestOf("mars-orbit") });
  await visitor.page.getByRole("heading", { name: "Landed" }).waitFor();
  expect(visitor.requests.filter((url) => !url.startsWith(site().address))).toEqual([]);
});

test("a keyboard flight is debriefed, saved, replayed by the command line, and shared", async () => {
  const visitor = await visit();
  const { page } = visitor;
  expect((await visitor.click("Fly now")).mode).toBe("live");
  const hold = async (key: string, seconds: number) => {
    await page.keyboard.down(key);
    const state = await visitor.advance(seconds);
    await page.keyboard.up(key);
    return state;
  };
  expect((await hold("Space", 1)).frame.throttle).toBe(1);
  expect((await hold("e", 1)).frame.throttle).toBe(0.45);
  const { frame: leaning, headingRad } = await hold("d", 2);
  expect(facing(leaning.position_m, headingRad)(leaning.thrust_direction)[0]).toBeGreaterThan(0.3);
  for (const key of ["x", "p", "2"]) await page.keyboard.press(key);
  const { frame: falling } = await visitor.advance(1);
  expect(falling).toMatchObject({ throttle: 0, parachute: "open", hold: "retrograde" });

  await page.keyboard.press("k");
  expect((await visitor.advance(1)).frame.step).toBe(falling.step);
  await page.keyboard.press("n");
  await visitor.until(({ frame }) => frame.step === falling.step + 1);
  await page.keyboard.press("k");
  await visitor.fullWarp();
  const { outcome } = (await visitor.finish()).frame;
  const debrief = await page.getByRole("region", { name: "Debrief" }).innerText();
  expect(debrief).toMatch(/Crashed.*Descent rate\s+[\d.]+ m\/s\s+max [\d.]+ m\/s.*Autopilot/s);
  await visitor.draw();

  const [download] = await Promise.all([page.waitForEvent("download"), visitor.click("Save")]);
  expect(downrange("replay", await download.path(), "--json")).toContain(outcome?.digest);

  await visitor.click("Share link");
  const link = new URL(await page.getByRole("textbox", { name: "Link" }).inputValue());
  expect(link.href.length).toBeLessThan(2500);
  await page.goto("about:blank");
  expect((await visitor.open(site().address, link.hash)).mode).toBe("replay");
  await page.getByRole("slider", { name: "Time" }).press("End");
  expect((await visitor.advance(0)).frame.outcome?.digest).toBe(outcome?.digest);
  expect((await visitor.click("Fly it yourself")).mode).toBe("live");
  expect(page.url()).not.toContain("#");
});

test("two thumbs fly at 390 x 844, with the centre left clear", async () => {
  const visitor = await visit(PHONE);
  const { page } = visitor;
  await visitor.button("Fly now").tap();
  await visitor.advance(0.5);
  const misplaced = await page.evaluate(() =>
    [...document.querySelectorAll(".hud :is(.panel, .stick, .ball, .coach)")]
      .filter((node) => {
        const { left, right, top, bottom } = node.getBoundingClientRect();
        const coversCentre = right > 95 && left < 295 && bottom > 290 && top < 590;
        return coversCentre || left < 0 || right > 390 || top < 0 || bottom > 844;
      })
      .map((node) => node.className),
  );
  expect(misplaced).toEqual([]);

  const pointOn = async (selector: string, x: number, y: number, id: number) => {
    const box = await page.locator(selector).boundingBox();
    if (!box) throw new Error(`${selector} is not shown`);
    return { x: box.x + box.width * x, y: box.y + box.height * y, id };
  };
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [
    await pointOn(".stick", 0.1, 0.5, 0),
    await pointOn(".slider", 0.5, 0.04, 1),
  ];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  const { frame, headingRad } = await visitor.advance(2);
  expect(frame.throttle).toBe(1);
  expect(facing(frame.position_m, headingRad)(frame.thrust_direction)[0]).toBeLessThan(-0.3);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await visitor.button(/^Parachute/).tap();
  await visitor.button(/^Autopilot/).tap();
  for (let notch = 0; notch < 4; notch++) await visitor.button("Faster").tap();
  const { outcome } = (await visitor.finish()).frame;
  expect(outcome).toMatchObject({ outcome: "landed", parachute: "open" });
  await visitor.button("Fly again").tap();
  expect((await visitor.advance(0)).frame.step).toBe(0);
});

test("a replay scrubs both ways on one cursor, and can be taken over", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.click("Scenarios");
  await page.getByRole("switch", { name: /^Dead time/ }).click();
  expect((await visitor.click("Fly")).world.engine_delay_s).toBe(0.2);
  const early = (await visitor.advance(2)).frame;
  const late = (await visitor.advance(6)).frame;
  await visitor.click("Menu");
  expect((await visitor.advance(1)).frame.step).toBe(late.step);
  expect((await visitor.click("Replay")).frame.step).toBe(0);

  const scrubber = page.getByRole("slider", { name: "Time" });
  for (const { step, position_m } of [late, early]) {
    await scrubber.fill(String(step));
    expect((await visitor.advance(0)).frame.position_m).toEqual(position_m);
  }
  await page.locator(".graphs").click();
  const middle = (await visitor.advance(0)).frame;
  expect(Math.abs(middle.step - late.step / 2)).toBeLessThan(3);
  expect(await scrubber.inputValue()).toBe(String(middle.step));
  expect(await visitor.click("Take over here")).toMatchObject({
    mode: "live",
    frame: { position_m: middle.position_m },
  });
});

test("a gamepad flies, and the mute is remembered", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.click("Fly now");
  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, index) => {
      const pressed = index === 1 || index === 7;
      return { pressed, value: Number(pressed) };
    });
    const pad = { mapping: "standard", axes: [0, -1, 0, 0], buttons };
    Object.assign(navigator, { getGamepads: () => [null, pad] });
  });
  const { frame, headingRad } = await visitor.advance(2);
  expect(frame).toMatchObject({ throttle: 1, parachute: "open" });
  expect(facing(frame.position_m, headingRad)(frame.thrust_direction)[1]).toBeGreaterThan(0.3);

  await visitor.click("Mute");
  await visitor.open(site().address);
  await visitor.click("Fly now");
  expect(await visitor.button("Mute").getAttribute("aria-pressed")).toBe("true");
});

test("on its own clock, the page flies in one click", async () => {
  const visitor = await arrive({ viewport: { width: 360, height: 480 } });
  await visitor.page.goto(site().address);
  await visitor.button("Fly now").click();
  await visitor.page.getByText(/^T\+ 0:0[1-9]|^T\+ 0:[1-5]/).waitFor();
});

test("earth-moon leaves a sunlit Earth, and lands with the command line's digest", async () => {
  const visitor = await visit();
  await visitor.click("Scenarios");
  await visitor.click(/^From the Earth to the Moon/);
  await visitor.click("Watch the autopilot");
  const [, , blue] = await visitor.groundColour();
  expect(blue).toBeGreaterThan(50);
  await visitor.fullWarp();
  const { frame } = await visitor.finish();
  expect(frame.outcome).toMatchObject({ outcome: "landed", digest: digestOf("earth-moon") });
});
