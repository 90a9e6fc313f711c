import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { ANY_PORTS, contests } from "./contests";
import { PHONE } from "./visitor";

const { start, open } = contests();

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test("each view leads to the others, fits a phone, and lists its controls under H", async () => {
  const { page } = await open(await start("serve", ...ANY_PORTS), "#arena/scores", PHONE);
  const tour = ["Arena", "Workshop", "Universe", "Puzzle debugger", "Simulator"];
  for (const [place, here] of tour.slice(0, -1).entries()) {
    const opener = page.getByRole("heading", { level: 1 }).getByRole("button", { name: here });
    await opener.waitFor();
    await page.locator("#notice").waitFor({ state: "detached" });
    expect(await page.title()).toContain(`${here} · Downrange`);
    const overflow = await page.locator("header button:visible").evaluateAll((all) => {
      return Math.max(...all.map((node) => node.getBoundingClientRect().right)) - innerWidth;
    });
    expect(overflow, here).toBeLessThanOrEqual(0);
    if (here !== "Workshop") {
      await page.keyboard.press("h");
      await page.getByRole("dialog", { name: "Controls" }).waitFor();
      await page.keyboard.press("Escape");
    }
    await opener.click();
    await button(page, tour[place + 1] ?? "").click();
  }
  await button(page, "Fly now").waitFor();
  await button(page, "Arena").click();
  await button(page, "Time-lapse").waitFor();
});
