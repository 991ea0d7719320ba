import { serve } from "../../../packages/web/dist/index.js";
import { launchChromium } from "../../chromium.mjs";
import { call, here } from "../processes.mjs";
import { figure, ms } from "../report.mjs";
import { interleave, percentile } from "../sampling.mjs";

const TURNS = 2000;
const LIMIT_MS = 1000;

/**
 * From the start of a page load to the first frame painted with every turn on the timeline, by the
 * browser's clock. The run has 20 items, each with an agent, and each prompt has 1,000 characters.
 * The CPU time is the server's and that of the page's main thread, which a busy machine inflates less.
 */
export async function measure({ folder }) {
  await call(here("in-process.mjs"), "seedLongRun", [folder, "long", TURNS]);
  await call(here("in-process.mjs"), "seedLongRun", [folder, "short", TURNS / 10]);
  const { url, token, close } = await serve({ cwd: folder, port: 0 });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(`${url}/#token=${token}`);
    await page.getByRole("navigation").waitFor();
    const opening = (id, turns) => async () => {
      await page.goto("about:blank");
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
      const before = process.cpuUsage();
      await page.goto(`${url}/#/runs/turns/${id}`, { waitUntil: "commit" });
      const elapsed = await page.evaluate(paintedAt, turns);
      const { user, system } = process.cpuUsage(before);
      const { metrics } = await devtools.send("Performance.getMetrics");
      await devtools.detach();
      const tasks = metrics.find(({ name }) => name === "TaskDuration").value;
      return { elapsed, cpu: (user + system) / 1000 + tasks * 1000 };
    };
    const samples = await interleave(
      { long: opening("long", TURNS), short: opening("short", TURNS / 10) },
      { rounds: 5 },
    );
    return Object.entries({ elapsed: "", cpu: ", CPU time" }).map(([kind, suffix]) => {
      const median = (all) =>
        percentile(
          all.map((sample) => sample[kind]),
          50,
        );
      return {
        measure: `Opening the page of a run of ${figure(TURNS)} turns${suffix}`,
        awf: ms(median(samples.long)),
        beside: `of ${TURNS / 10} ${ms(median(samples.short))}`,
        ...(kind === "elapsed" && {
          target: `under ${ms(LIMIT_MS)}`,
          met: median(samples.long) < LIMIT_MS,
        }),
      };
    });
  } finally {
    await Promise.all([browser.close(), close()]);
  }
}

/** Runs in the page. */
async function paintedAt(turns) {
  const frame = () => new Promise(requestAnimationFrame);
  while (document.querySelectorAll(".timeline rect.turn").length !== turns) {
    if (performance.now() > 60_000) throw new Error(`The page did not show ${turns} turns.`);
    await frame();
  }
  await frame();
  return performance.now();
}
