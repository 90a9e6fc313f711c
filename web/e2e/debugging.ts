import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { Viewport } from "../src/canvas/viewport";
import type { Point } from "../src/puzzle/types";
import type { Visitor } from "./visitor";

/** A visitor in the puzzle's debugger. */
export class Debugging {
  readonly page: Page;
  readonly verdict: Locator;
  readonly levelName: Locator;
  private readonly map: Locator;

  constructor(readonly visitor: Visitor) {
    this.page = visitor.page;
    this.verdict = this.page.locator(".verdict");
    this.levelName = this.page.locator(".level-name");
    this.map = this.page.getByRole("img", { name: "The level" });
  }

  static async open(visitor: Visitor, address: string): Promise<Debugging> {
    const user = new Debugging(visitor);
    await visitor.page.goto(address);
    await user.map.waitFor();
    return user;
  }

  async sees(where: Locator, text: string | RegExp): Promise<void> {
    await expect.poll(() => where.textContent(), { timeout: 45_000 }).toMatch(text);
  }

  async dropLevel(text: string): Promise<void> {
    await this.visitor.drop({ "level.txt": text });
    await this.page.getByRole("button", { name: "Watch “best”" }).waitFor();
    await this.sees(this.levelName, "level.txt");
  }

  click(name: string): Promise<void> {
    return this.visitor.button(name).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  slider(name: string): Locator {
    return this.page.getByRole("slider", { name });
  }

  fact(name: string): Locator {
    return this.page.locator(".fact", { hasText: name }).locator("b");
  }

  async number(fact: string): Promise<number> {
    return Number.parseFloat((await this.fact(fact).innerText()).replaceAll(",", ""));
  }

  /** The seven numbers. */
  async shown(): Promise<number[]> {
    const cells = await this.page.locator(".state td:nth-child(2)").allInnerTexts();
    return cells.map((cell) => Number(cell.replace("−", "-")));
  }

  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return readFileSync(await file.path(), "utf8");
  }

  /** Where a place is in the window, while the whole map is in view. */
  async pixelOf(place: Point): Promise<[number, number]> {
    const { x = 0, y = 0, width = 0, height = 0 } = (await this.map.boundingBox()) ?? {};
    const view = new Viewport([7000, 3000]);
    view.sizePx = [width, height];
    const [right, down] = view.toPx(place);
    return [x + right, y + down];
  }

  async point(place: Point): Promise<void> {
    await this.page.mouse.move(...(await this.pixelOf(place)));
  }

  async drag(from: Point, to: Point): Promise<void> {
    await this.point(from);
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixelOf(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Two fingers on either side of a place, which spread by this factor. */
  async pinch(about: Point, factor: number): Promise<void> {
    const [x, y] = await this.pixelOf(about);
    const touch = await this.page.context().newCDPSession(this.page);
    const fingers = (reach: number) => [-1, 1].map((side) => ({ x: x + side * reach, y }));
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
    const touchPoints = fingers(40 * factor);
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** The sum of red, green and blue there. */
  async brightness(place: Point): Promise<number> {
    const read = async (canvas: HTMLCanvasElement, [x, y]: [number, number]) => {
      await new Promise(requestAnimationFrame);
      const { left, top } = canvas.getBoundingClientRect();
      const pixel = canvas.getContext("2d")?.getImageData(x - left, y - top, 1, 1).data ?? [];
      return [...pixel].slice(0, 3).reduce((sum, channel) => sum + channel, 0);
    };
    return this.map.evaluate(read, await this.pixelOf(place));
  }

  /** For people to look at, if SCREENSHOTS names a folder. */
  async photograph(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    await this.page.waitForTimeout(800);
    await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
