import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import type { Visitor } from "./visitor";

/** A visitor in the workshop. */
export class Tinkering {
  readonly page: Page;
  readonly editor: Locator;
  /** Of the tab that is open. */
  readonly verdict: Locator;
  readonly faultNote: Locator;

  constructor(
    readonly visitor: Visitor,
    page = visitor.page,
  ) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "The pilot’s script" });
    this.verdict = page.locator(".pane:visible .verdict");
    this.faultNote = page.locator(".fault-note:visible");
  }

  static async open(visitor: Visitor, address: string): Promise<Tinkering> {
    const { page } = visitor;
    const user = new Tinkering(visitor);
    await page.goto(address);
    await page.locator("#notice").waitFor({ state: "detached" });
    return user;
  }

  async sees(where: Locator, text: string | RegExp): Promise<void> {
    await expect.poll(() => where.textContent(), { timeout: 60_000 }).toMatch(text);
  }

  click(name: string | RegExp): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole("navigation").getByRole("button", { name }).click();
  }

  /** Pastes it in place of all that is there. */
  async write(script: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.editor.press("Delete");
    await this.editor.evaluate((node, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      node.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    }, script);
  }

  /** As its download has it. */
  async script(): Promise<string> {
    const button = this.page
      .getByRole("region", { name: "Script" })
      .getByRole("button", { name: "Download" });
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFileSync(await file.path(), "utf8");
  }

  stat(name: string): Locator {
    return this.page.locator(".stats:visible > div", { hasText: name }).locator("b");
  }

  stored(): Promise<Record<string, string>> {
    return this.page.evaluate(() => ({ ...localStorage }));
  }
}
