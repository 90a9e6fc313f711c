import type { Browser, BrowserContextOptions } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { exported } from "./site";
import { DESKTOP, launch, Visitor } from "./visitor";

/** Gives a test file a browser and the exported page. Every test also checks the console. */
export function visits() {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof exported>>;
  const visitors: Visitor[] = [];
  beforeAll(async () => {
    site = await exported();
    browser = await launch();
  });
  afterEach(async () => {
    const errors = visitors.flatMap((visitor) => visitor.errors);
    for (const { page } of visitors.splice(0)) await page.close();
    expect(errors).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    site?.close();
  });
  const arrive = async (device: BrowserContextOptions = DESKTOP) => {
    const visitor = await Visitor.arrive(browser, device);
    visitors.push(visitor);
    return visitor;
  };
  const visit = async (device?: BrowserContextOptions) => {
    const visitor = await arrive(device);
    await visitor.open(site.address);
    return visitor;
  };
  return { arrive, visit, site: () => site };
}
