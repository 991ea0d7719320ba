import { serve } from "../../../packages/web/dist/index.js";
import { launchChromium } from "../../chromium.mjs";
import { paintedAt } from "../painted-at.mjs";
import { call, here } from "../processes.mjs";
import { figure, ms, timeRatio } from "../report.mjs";
import { interleave, medianOf } from "../sampling.mjs";

const TURNS = 2000;
const LIMIT_MS = 1000;

/**
 * From the start of a page load to the first frame painted with every turn on the timeline, by the
 * browser's clock. The run has 20 items, each with an agent, and each prompt has 1,000 characters.
 * The CPU time is the server's and that of the page's main thread, which a busy machine inflates less.
 * @param {import("../catalogue.mjs").Context} context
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
    /** @type {(id: string, turns: number) => () => Promise<{ elapsed: number, cpu: number }>} */
    const opening = (id, turns) => async () => {
      await page.goto("about:blank");
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
      const before = process.cpuUsage();
      await page.goto(`${url}/#/runs/turns/${id}`, { waitUntil: "commit" });
      const elapsed = await page.evaluate(paintedAt, {
        selector: ".timeline rect.turn",
        count: turns,
      });
      const { user, system } = process.cpuUsage(before);
      const { metrics } = await devtools.send("Performance.getMetrics");
      await devtools.detach();
      const tasks = metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
      return { elapsed, cpu: (user + system) / 1000 + tasks * 1000 };
    };
    const samples = await interleave(
      { long: opening("long", TURNS), short: opening("short", TURNS / 10) },
      { rounds: 5 },
    );
    /** @type {(measure: string, field: "elapsed" | "cpu") => import("../report.mjs").Row} */
    const row = (measure, field) => {
      const [long, short] = [medianOf(samples.long, field), medianOf(samples.short, field)];
      const beside = `of ${TURNS / 10} turns ${ms(short)}`;
      return { measure, awf: ms(long), beside, figure: timeRatio(long, short) };
    };
    return [
      {
        ...row(`Opening the page of a run of ${figure(TURNS)} turns`, "elapsed"),
        target: `under ${ms(LIMIT_MS)}`,
        met: medianOf(samples.long, "elapsed") < LIMIT_MS,
      },
      row("The same, in CPU time", "cpu"),
    ];
  } finally {
    await Promise.all([browser.close(), close()]);
  }
}
