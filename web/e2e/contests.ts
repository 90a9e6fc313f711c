import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BrowserContextOptions, Locator } from "playwright-core";
import { afterAll, afterEach } from "vitest";
import type { Snapshot } from "../src/arena/protocol";
import { type ArenaSite, arena, downrange } from "./site";
import { visits } from "./visit";

export const ANY_PORTS = ["--port", "0", "--http-port", "0"];
export const PATIENT = { timeout: 60_000, interval: 100 };

/** Gives a test file a scratch folder, arena processes that end with each test, and their pages. */
export function contests() {
  const { arrive } = visits();
  const folder = mkdtempSync(join(tmpdir(), "downrange-"));
  const sites: ArenaSite[] = [];
  afterEach(() => Promise.all(sites.splice(0).map((site) => site.kill())));
  afterAll(() => rmSync(folder, { recursive: true }));

  const start = async (...args: string[]) => {
    const site = await arena(...args);
    sites.push(site);
    return site;
  };
  const open = async (site: ArenaSite, hash: string, device?: BrowserContextOptions) => {
    const visitor = await arrive(device);
    // The browser logs each refusal and lost connection, which these tests bring about.
    visitor.page.on("console", (line) => {
      const isExpected = /^(Failed to load resource|WebSocket connection)/.test(line.text());
      if (isExpected && line.type() === "error") visitor.errors.pop();
    });
    await visitor.page.goto(`${site.url}?test${hash}`);
    return visitor;
  };
  return { scratch: (name: string) => join(folder, name), start, open };
}

export function order({ port, organiser_token }: ArenaSite, ...words: string[]): void {
  downrange(
    "arena",
    "admin",
    ...words,
    "--server",
    `127.0.0.1:${port}`,
    "--token",
    organiser_token,
  );
}

export const snapshotOf = async (site: ArenaSite) =>
  (await (await fetch(`${site.url}arena/snapshot`)).json()) as Snapshot;

export const sees = (where: Locator, text: string | RegExp) =>
  where.filter({ hasText: text }).first().waitFor();

/** The shares of a thing's pixels, as the screen shows them, that are plainly of each colour. */
export async function coloursOf(where: Locator) {
  const page = where.page();
  // The element's own screenshot would wait for several frames.
  const clip = (await where.boundingBox()) ?? undefined;
  const shot = await page.screenshot({ clip, style: ".watch .over { display: none }" });
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context?.drawImage(picture, 0, 0);
    const pixels = context?.getImageData(0, 0, picture.width, picture.height).data ?? [];
    const shares = { red: 0, green: 0, blue: 0 };
    for (let at = 0; at < pixels.length; at += 4) {
      const [red, green, blue] = [pixels[at] ?? 0, pixels[at + 1] ?? 0, pixels[at + 2] ?? 0];
      if (red > Math.max(green, blue) + 60) shares.red += 4 / pixels.length;
      if (green > Math.max(red, blue) + 10) shares.green += 4 / pixels.length;
      if (blue > Math.max(red + 30, green)) shares.blue += 4 / pixels.length;
    }
    return shares;
  }, shot.toString("base64"));
}
