// Times the page's run list on a record of 10,000 runs. Prints the median of nine tries each.
// Usage, after a build: node scripts/time-run-list.mjs
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RunRecord } from "../packages/core/dist/index.js";
import { openStore } from "../packages/store-sqlite/dist/index.js";
import { serve } from "../packages/web/dist/index.js";
import { launchChromium } from "./chromium.mjs";

const RUNS = 10_000;

const runRoot = await mkdtemp(join(tmpdir(), "awf-many-"));
const browser = await launchChromium();
const { url, token, close } = await serve({ runRoot, port: 0 });
try {
  await record();
  const call = (query) => async () => {
    const headers = { authorization: `Bearer ${token}` };
    const { runs } = await (await fetch(`${url}/api/runs?${query}`, { headers })).json();
    if (!runs?.length) throw new Error(`No run for ${query}.`);
  };
  await time("API, the newest 100", call("limit=100"));
  await time("API, a search of all", call("limit=100&search=r42"));

  const page = await browser.newPage();
  await page.goto(`${url}/#token=${token}`);
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await time("Page, from reload to 100 rows", async () => {
    await page.reload();
    await page.waitForFunction(() => document.querySelectorAll("[data-stop]").length === 100);
  });
} finally {
  await Promise.all([browser.close(), close()]);
  await rm(runRoot, { recursive: true, force: true });
}

async function record() {
  const store = await openStore(runRoot, { create: true });
  for (let n = 1; n <= RUNS; n++) {
    const run = new RunRecord(store, `flow-${n % 7}/r${n}`, Date.now);
    await Promise.all([
      run.submit({ type: "start-attempt", launch: { file: "flow.ts", cwd: runRoot, args: null } }),
      run.submit({ type: "end-attempt", attempt: 1, ending: { outcome: "completed" } }),
    ]);
  }
  console.log(`${(await store.runs({ status: "completed" })).length} completed runs`);
  await store.close();
}

async function time(what, work) {
  const took = [];
  for (let n = 0; n < 9; n++) {
    const start = performance.now();
    await work();
    took.push(performance.now() - start);
  }
  console.log(`${what}: ${took.sort((a, b) => a - b)[4].toFixed(0)} ms`);
}
