import type { Page } from "playwright-core";
import type { UniverseState } from "../src/universe/testHook";
import type { Visitor } from "./visitor";

type Colour = [red: number, green: number, blue: number];

/** Someone at the universe view, whose clock moves only when they say. */
export class Stargazing {
  readonly page: Page;

  private constructor(readonly visitor: Visitor) {
    this.page = visitor.page;
  }

  static async open(visitor: Visitor, address: string, hash: string): Promise<Stargazing> {
    const user = new Stargazing(visitor);
    await user.page.goto(`${address}?test${hash}`);
    await user.page.waitForFunction(() => "universe" in window, null, { polling: 50 });
    await user.page.evaluate(() => window.universe.fixQuality(0));
    await user.advance(0);
    return user;
  }

  async advance(seconds: number): Promise<UniverseState> {
    const state = async (time: number) => JSON.stringify(await window.universe.advance(time, 0.25));
    return JSON.parse(await this.page.evaluate(state, seconds));
  }

  /** The state after each of so many frames. */
  async film(frames: number, frameS: number): Promise<UniverseState[]> {
    const text = await this.page.evaluate(
      async (film) => {
        const states = [];
        while (states.length < film.frames) states.push(await window.universe.advance(film.frameS));
        return JSON.stringify(states);
      },
      { frames, frameS },
    );
    return JSON.parse(text);
  }

  async until(isSo: (state: UniverseState) => boolean): Promise<UniverseState> {
    for (;;) {
      const state = await this.advance(0);
      if (isSo(state)) return state;
      const [refusal] = await this.page.getByRole("alert").allInnerTexts();
      if (refusal) throw new Error(refusal);
      await this.page.waitForTimeout(30);
    }
  }

  /** Waits for the ground to be built. */
  settle(): Promise<UniverseState> {
    return this.until(({ missingChunks }) => missingChunks === 0);
  }

  /** Draws, and gives the mean colours about some points, in shares of the width and height. */
  colours<T extends [number, number][]>(...points: T): Promise<{ [K in keyof T]: Colour }> {
    const read = (all: [number, number][]) => {
      window.universe.draw();
      const gl = document.querySelector("canvas")?.getContext("webgl2");
      return all.map(([across, down]) => {
        const pixels = new Uint8Array(4 * 36);
        const [x, y] = [
          across * (gl?.drawingBufferWidth ?? 0),
          (1 - down) * (gl?.drawingBufferHeight ?? 0),
        ];
        gl?.readPixels(x - 3, y - 3, 6, 6, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        const mean = (channel: number) =>
          pixels.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0) / 36;
        return [0, 1, 2].map(mean);
      });
    };
    return this.page.evaluate(read, points) as Promise<{ [K in keyof T]: Colour }>;
  }

  digest(): Promise<string> {
    return this.page.evaluate(() => window.universe.digest());
  }

  press(key: string): Promise<void> {
    return this.page.keyboard.press(key);
  }

  /** The mouse's own wheel would not say when the page has heard it. */
  wheel(deltaY: number): Promise<void> {
    return this.page.getByRole("img").first().dispatchEvent("wheel", { deltaY });
  }

  async click(name: string | RegExp): Promise<void> {
    await this.visitor.button(name).click();
    await this.advance(0);
  }

  /** Presses a sheet's button, and waits for it to close. */
  async submit(name: string): Promise<void> {
    await this.visitor.button(name).click();
    await this.page.getByRole("dialog").waitFor({ state: "hidden" });
    await this.advance(0);
  }

  async goToDate(date: string): Promise<void> {
    await this.click(/^\d{4}-\d\d-\d\d/);
    await this.page.getByRole("textbox", { name: "Date" }).fill(date);
    await this.submit("Go");
  }
}
