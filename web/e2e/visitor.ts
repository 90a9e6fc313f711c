import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { PageState } from "../src/flight/testHook";

export const DESKTOP = { viewport: { width: 960, height: 640 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      // Without a graphics card, this composes the instruments far more cheaply.
      "--disable-gpu-compositing",
    ],
  });
}

/** Someone at the page, whose clock moves only when they say. */
export class Visitor {
  readonly errors: string[] = [];
  readonly requests: string[] = [];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (line) => line.type() === "error" && this.errors.push(line.text()));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  static async arrive(browser: Browser, device: BrowserContextOptions): Promise<Visitor> {
    return new Visitor(await browser.newPage({ ...device, reducedMotion: "reduce" }));
  }

  async open(address: string, hash = ""): Promise<PageState> {
    await this.page.goto(`${address}?test${hash}`);
    await this.page.waitForFunction(() => "downrange" in window, null, { polling: 50 });
    // The least detail leaves the processor to the test.
    await this.page.evaluate(() => window.downrange.fixQuality(0));
    return this.advance(0);
  }

  async advance(seconds: number, frameS = 0.25): Promise<PageState> {
    // As text, a state with paths and an outline crosses many times faster.
    const text = await this.page.evaluate(
      async (time) => JSON.stringify(await window.downrange.advance(time.seconds, time.frameS)),
      { seconds, frameS },
    );
    return JSON.parse(text);
  }

  draw(): Promise<PageState> {
    return this.page.evaluate(() => window.downrange.draw());
  }

  /** Draws once the ground is built, and gives the mean colour of a patch in the lower left. */
  async groundColour(): Promise<number[]> {
    await this.until(({ stats }) => stats.missingChunks === 0);
    return this.page.evaluate(() => {
      window.downrange.draw();
      const gl = document.querySelector("canvas")?.getContext("webgl2");
      const pixels = new Uint8Array(4 * 32 * 32);
      gl?.readPixels(0, 0, 32, 32, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      const sum = (channel: number) =>
        pixels.reduce((total, value, at) => (at % 4 === channel ? total + value : total), 0);
      return [0, 1, 2].map((channel) => sum(channel) / (32 * 32));
    });
  }

  /** For what the page does in its own time, such as reading a file. */
  async until(isSo: (state: PageState) => boolean): Promise<PageState> {
    for (;;) {
      const state = await this.advance(0);
      if (isSo(state)) return state;
      const [refusal] = await this.page.getByRole("alert").allInnerTexts();
      if (refusal) throw new Error(refusal);
      await this.page.waitForTimeout(50);
    }
  }

  /** Flies to the end, and on to the debrief. */
  async finish(): Promise<PageState> {
    while (!(await this.advance(5)).frame.outcome);
    return this.advance(2);
  }

  async fullWarp(): Promise<void> {
    for (let notch = 0; notch < 7; notch++) await this.page.keyboard.press(".");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name: string | RegExp): Promise<PageState> {
    await this.button(name).click();
    return this.advance(0);
  }

  async drop(files: Record<string, string | Uint8Array>): Promise<void> {
    const encoded = Object.entries(files).map(([name, content]) => ({
      name,
      base64: Buffer.from(content).toString("base64"),
    }));
    await this.page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of all) {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, encoded);
  }
}
