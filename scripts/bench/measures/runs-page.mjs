import { join } from "node:path";
import { openStore } from "../../../packages/store-sqlite/dist/index.js";
import { serve } from "../../../packages/web/dist/index.js";
import { launchChromium } from "../../chromium.mjs";
import { seedNightlyRuns } from "../nightly-runs.mjs";
import { paintedAt } from "../painted-at.mjs";
import { ms, timeAtMost, timeRatio } from "../report.mjs";
import { medians, time } from "../sampling.mjs";

/** The page lists no more runs than this at first. */
const PAGE_SIZE = 100;

/**
 * From the start of a page load to the first frame painted with every row, by the browser's clock.
 * A record of 100 runs has as many rows as one of 10,000, so it tells drawing from querying.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const browser = await launchChromium();
  try {
    const few = await side(browser, folder, 10);
    const full = await side(browser, folder, PAGE_SIZE);
    const many = await side(browser, folder, 10_000);
    const rounds = { rounds: 9, warmUp: 1 };
    const open = await medians({ few: few.open, full: full.open, many: many.open }, rounds);
    const search = await medians({ few: few.search, many: many.search }, rounds);
    return [
      {
        measure: "Opening the runs page, with 10,000 runs",
        awf: ms(open.many),
        beside: `with 10 runs ${ms(open.few)}`,
        ...timeAtMost(1.3, open.many, open.few, "that with 10"),
      },
      {
        measure: "The same, against a record that just fills the page",
        awf: ms(open.many),
        beside: `with ${PAGE_SIZE} runs ${ms(open.full)}`,
        figure: timeRatio(open.many, open.full),
      },
      {
        measure: "The server's search for one run, with 10,000 runs",
        awf: ms(search.many),
        beside: `with 10 runs ${ms(search.few)}`,
        figure: timeRatio(search.many, search.few),
      },
    ];
  } finally {
    await browser.close();
  }
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} folder
 * @param {number} size
 */
async function side(browser, folder, size) {
  const runRoot = join(folder, `runs-${size}`);
  const store = await openStore(runRoot, { create: true });
  await seedNightlyRuns(store, size, { ageOf: (place) => place * 60_000, fails: () => false });
  await store.close();
  const { url, token } = await serve({ runRoot, port: 0 });
  const page = await browser.newPage();
  await page.goto(`${url}/#token=${token}`);
  await page.getByRole("navigation").waitFor();
  await page.goto("about:blank");

  async function search() {
    const headers = { authorization: `Bearer ${token}` };
    const query = `limit=${PAGE_SIZE}&search=r${size - 1}`;
    const response = await fetch(`${url}/api/runs?${query}`, { headers });
    const { runs } = /** @type {{ runs?: unknown[] }} */ (await response.json());
    if (runs?.length !== 1) throw new Error(`${query} found ${runs?.length} runs.`);
  }
  return {
    search: () => time(search),
    async open() {
      await page.goto(`${url}/#/runs`, { waitUntil: "commit" });
      const count = Math.min(size, PAGE_SIZE);
      const elapsed = await page.evaluate(paintedAt, { selector: "[data-stop]", count });
      // An open page goes on asking its server, which the other sides must not pay for.
      await page.goto("about:blank");
      return elapsed;
    },
  };
}
