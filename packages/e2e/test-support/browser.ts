import axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../../scripts/chromium.mjs";

/** Call it at the top of a test file. Its tests share one Chromium, and each page is a fresh profile. */
export function browserPages(): (options?: BrowserContextOptions) => Promise<Page> {
  const browsers: Partial<Record<"shell" | "full", Promise<Browser>>> = {};
  afterAll(() => Promise.all(Object.values(browsers).map(async (it) => (await it).close())));
  return async (options) => {
    // The headless shell denies notifications, whatever the page is granted.
    const kind = options?.permissions?.includes("notifications") ? "full" : "shell";
    browsers[kind] ??= launchChromium({ preferShell: kind === "shell" });
    const page = await (await browsers[kind]).newPage(options);
    page.setDefaultTimeout(60_000);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => {
      if (/Content.Security.Policy|Trusted/.test(line.text())) faults.push(line.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    return page;
  };
}

/** Fails with each rule of axe that the page breaks as it stands, and the elements that break it. */
export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  // With `preload`, axe fetches the style sheets again.
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  const broken = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
  expect(broken).toEqual([]);
}

/** Presses a button that sends, and again if the page refused the press because it had just moved. */
export async function pressToSend(button: Locator, by: "click" | "tap" = "click"): Promise<void> {
  const refusals = button.page().locator("button[data-missed]");
  await button[by]();
  while ((await refusals.count()) > 0) {
    await refusals.waitFor({ state: "detached" });
    await button[by]();
  }
}
