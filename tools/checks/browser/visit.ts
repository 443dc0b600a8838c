import assert from "node:assert/strict";
import { join } from "node:path";
import type { AnalysedInstruction } from "@wavesmith/compiler";
import type { Browser, Locator, Page } from "playwright-core";

/** Markup that would show itself if a page ever took it for markup. */
export const MARKUP = `<img src=x id=injected></script>"&lt;`;

const LINES_COMPARED = 48;
const WIDE = { width: 1400, height: 780 };
const NARROW = { width: 375, height: 740 };

/** One tab of the browser, in which any error of the page fails the check. */
export class Visit {
  readonly page: Page;
  readonly requests: string[] = [];
  private readonly errors: string[] = [];
  private readonly screenshots: string | undefined;

  private constructor(page: Page, screenshots: string | undefined) {
    this.page = page;
    this.screenshots = screenshots;
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  static async start(browser: Browser, screenshots: string | undefined): Promise<Visit> {
    const permissions = ["clipboard-read", "clipboard-write"];
    return new Visit(
      await browser.newPage({ viewport: WIDE, colorScheme: "light", permissions }),
      screenshots,
    );
  }

  async step(claim: string, act: () => Promise<void>): Promise<void> {
    await act();
    assert.deepEqual(this.errors, []);
    assert.equal(await this.page.locator("#injected").count(), 0, "text was read as markup");
    console.log(claim);
  }

  async screenshot(name: string, fullPage = false): Promise<void> {
    if (!this.screenshots) return;
    // The time of the compile would make every picture differ.
    const style = ".status { visibility: hidden }";
    await this.page.screenshot({ path: join(this.screenshots, `${name}.png`), fullPage, style });
  }

  /** Waits for the first match of a selector that holds this text. */
  async see(selector: string, hasText?: string | RegExp): Promise<Locator> {
    const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await found.waitFor({ state: "attached" });
    return found;
  }

  openTab(name: string): Promise<void> {
    return this.page.getByRole("tab", { name }).click();
  }

  /** A listing draws only the lines near its view, so this compares the start. */
  async checkListing(pane: Locator, instructions: readonly AnalysedInstruction[]): Promise<void> {
    const shown = await pane.locator(".instruction").allTextContents();
    const expected = instructions.map(({ text }) => text);
    assert.deepEqual(shown.slice(0, LINES_COMPARED), expected.slice(0, LINES_COMPARED));
  }

  async checkThemes(): Promise<void> {
    const background = (): Promise<string> =>
      this.page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await this.page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await this.page.getByLabel("light and dark").click();
    assert.equal(await background(), light);
    await this.page.getByLabel("light and dark").click();
  }

  async checkNarrow(name: string): Promise<void> {
    await this.page.setViewportSize(NARROW);
    for (const tab of ["Statistics", "Passes", "Graph", "Occupancy", "Pressure", "Code"]) {
      await this.openTab(tab);
      const width = await this.page.evaluate("document.documentElement.scrollWidth");
      assert.equal(width, NARROW.width, `the page scrolls sideways with ${tab} open`);
    }
    await this.screenshot(name, true);
    await this.page.setViewportSize(WIDE);
  }

  finish(): Promise<void> {
    return this.page.close();
  }
}
