import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { browserPages, expectAccessible } from "../test-support/browser.ts";
import { scratchProject } from "../test-support/index.ts";
import { MARKUP, OLD_RUNS, recordNight } from "../test-support/recorded-night.ts";
import { served } from "../test-support/served.ts";

const newPage = browserPages();
const DESKTOP = { width: 1200, height: 800 };
const PHONE = { width: 360, height: 740 };
const env = { AWF_SERVE_TOKEN: "a-token-that-lasts" };

let cwd: string;
beforeAll(async () => {
  cwd = await realpath(await mkdtemp(join(tmpdir(), "awf-night-")));
  await recordNight(cwd);
});
afterAll(() => rm(cwd, { recursive: true, force: true }));

async function openPage(tab: string) {
  const project = await scratchProject();
  const [server, page] = await Promise.all([
    served(project, undefined, { cwd, env }),
    newPage({ viewport: DESKTOP, permissions: ["clipboard-read", "clipboard-write"] }),
  ]);
  await page.goto(server.link);
  await page.getByRole("navigation").getByRole("link", { name: tab }).click();
  return { project, server, page };
}

/** Light at desktop width and dark at a phone's, where it stays. */
async function expectFitAtBothWidths(page: Page) {
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
  await expectAccessible(page);
}

test("the report has the terminal's commands in order, and leads to a card, an item and its turn", async () => {
  const { project, page } = await openPage("Report");
  const printed = await project.awf(["report"], { cwd });
  const headings = page.getByRole("heading", { level: 2 });
  await expect
    .poll(() => headings.allTextContents())
    .toEqual(["Needs you 2", "Failed 2", "Ready 1", "Running or waiting 2"]);
  // The page's commands work from any folder, and the terminal's show where an answer goes.
  const commands = await page.locator(".to-copy code").allTextContents();
  expect(commands.map((line) => line.replace(/ --run-root .*/, "").replace(`${cwd}/`, ""))).toEqual(
    printed.stdout.replaceAll(" '…'", "").match(/\bawf .*/g),
  );
  const failed = page.getByRole("region", { name: "Failed" });
  await failed.getByText(`No bucket ${MARKUP}`).waitFor();
  expect(await page.locator("main img").count()).toBe(0);

  await failed.getByRole("button", { name: "Read the log" }).first().click();
  await failed.getByText("Copied").waitFor();
  const copied = await page.evaluate<string>("navigator.clipboard.readText()");
  expect(await project.shell(copied)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No bucket"),
  });
  await expectFitAtBothWidths(page);

  await page.getByRole("region", { name: "Needs you" }).getByRole("link").last().click();
  const focused = () => page.locator(":focus").getAttribute("aria-label");
  await expect.poll(focused).toBe("Question 1.1 from dba in cleanup/db");
  await page.goBack();
  await failed.getByRole("link", { name: "ticket-3" }).click();
  await page.getByRole("dialog", { name: "Item ticket-3" }).waitFor();
  await page.keyboard.press("Escape");

  await page.setViewportSize(DESKTOP);
  const timeline = page.getByRole("region", { name: "Timeline" });
  const lanes = timeline.getByText(/^ticket-\d+-(coder|reviewer)$/);
  await expect.poll(() => lanes.count()).toBe(0);
  for (const item of await timeline.getByRole("button", { name: /^Item / }).all())
    await item.click();
  expect(await lanes.count()).toBe(20);
  await timeline.getByRole("button", { name: "awf waits for owner" }).focus();
  await timeline.getByText("Merge these nine?").waitFor();

  const turn = timeline.getByRole("button", { name: "ticket-10-coder's turn" });
  await timeline.getByRole("button", { name: "Zoom in" }).click();
  await turn.click();
  await page.getByRole("dialog").getByText("Fix ticket-10.").waitFor();
  expect(page.url()).toContain("#/runs/tickets/night?agent=ticket-10-coder&turn=1");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });

  const chart = timeline.locator(".chart");
  expect(await chart.evaluate((box) => Math.min(box.scrollTop, box.scrollLeft))).toBeGreaterThan(0);
  const boxes = [chart, timeline.locator(".axis"), timeline.locator(".lanes")];
  const [frame, axis, names] = await Promise.all(boxes.map((part) => part.boundingBox()));
  expect([names?.x, axis?.y]).toEqual([frame?.x, frame?.y]);
  expect(new Set(await timeline.locator(".date").allTextContents()).size).toBeGreaterThan(1);
  await expectFitAtBothWidths(page);
});

test("the list keeps its place through Back and a reload, and shows no row that may be stale", async () => {
  const { project, server, page } = await openPage("Runs");
  const rows = page.locator("a.run-row");
  const refs = () => rows.locator(".run-name").allTextContents();
  const choose = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const recent = ["cleanup/db", "deploy/d1", "docs/draft", "tickets/night"];
  await expect
    .poll(async () => (await refs()).slice(0, 5))
    .toEqual([...recent, `old/r${OLD_RUNS}`]);

  await choose("Needs you");
  await expect.poll(refs).toEqual(["cleanup/db", "tickets/night"]);
  await choose("Failed");
  await expect.poll(refs).toEqual(["deploy/d1", "tickets/night"]);
  expect(await rows.locator(".why").allTextContents()).toEqual([
    `No bucket ${MARKUP}`,
    expect.stringContaining("The review of ticket-3 failed."),
  ]);

  await choose("Completed");
  const search = page.getByRole("searchbox");
  await search.fill("old");
  await choose("Show older runs");
  await expect.poll(() => rows.count()).toBe(OLD_RUNS);
  await rows.last().scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate<number>("scrollY");
  expect(scrolled).toBeGreaterThan(DESKTOP.height);
  const standing = async () => [
    await search.inputValue(),
    await page.locator(".segments [aria-pressed=true]").textContent(),
    await rows.count(),
    await page.evaluate("scrollY"),
  ];
  await rows.last().click();
  await page.getByRole("region", { name: "Result" }).waitFor();
  await page.goBack();
  await expect.poll(standing).toEqual(["old", "Completed", OLD_RUNS, scrolled]);
  await page.reload();
  await expect.poll(standing).toEqual(["old", "Completed", OLD_RUNS, scrolled]);

  await page.getByRole("navigation").getByRole("link", { name: "Runs" }).click();
  await expect.poll(standing).toEqual(["", "All", 100, 0]);
  await project.awf(["prune"], { cwd });
  await expect.poll(refs).toEqual(recent);
  await expectFitAtBothWidths(page);
  expect(await rows.getByText("rehearsal").isVisible()).toBe(true);

  server.process.kill("SIGKILL");
  await page.getByText("The server is out of reach").waitFor();
  expect(await rows.count()).toBe(0);
  await served(project, ["--port", new URL(server.url).port], { cwd, env });
  await expect.poll(refs).toEqual(recent);
});
