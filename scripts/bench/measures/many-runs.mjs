import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { call, here } from "../processes.mjs";
import { project, waitingRun } from "../project.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians } from "../sampling.mjs";
import { timeReply } from "./reply.mjs";

/**
 * Whole processes, on a record of finished runs and one live one.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const [small, large] = [await side(folder, 10), await side(folder, 10_000)];
  const rows = [];
  for (const command of /** @type {const} */ (["inbox --after", "reply", "runs"])) {
    const [few, many] = [small[command], large[command]];
    const times = await medians({ few, many }, { rounds: 11, warmUp: 1 });
    rows.push({
      measure: `\`awf ${command}\` with 10,000 runs`,
      awf: ms(times.many),
      beside: `with 10 runs ${ms(times.few)}`,
      ...timeAtMost(1.3, times.many, times.few, "that with 10"),
    });
  }
  for (const { run } of [small, large]) await run.stop();
  return rows;
}

/**
 * @param {string} folder
 * @param {number} count
 */
async function side(folder, count) {
  const awf = project(folder, { name: `runs-${count}`, instant: true });
  await seed(awf.cwd, count - 1);
  const run = await waitingRun(awf, 1);
  const [first = ""] = (await awf.output(["inbox", "r1", "--json"])).split("\n");
  const after = ["inbox", "--json", "--after", JSON.parse(first).cursor];
  return {
    run,
    "inbox --after": () => awf.time(after, /Ship\?/),
    reply: () => timeReply(awf, run, "a0"),
    runs: () => awf.time(["runs"], /asking\/r1/),
  };
}

/**
 * In memory where the system has that, since the syncs alone would take a minute.
 * @param {string} cwd
 * @param {number} count
 */
async function seed(cwd, count) {
  const draft = mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : cwd, "awf-bench-"));
  process.on("exit", () => rmSync(draft, { recursive: true, force: true }));
  await call(here("in-process.mjs"), "seedRuns", [draft, count, "completed"]);
  cpSync(join(draft, ".awf"), join(cwd, ".awf"), { recursive: true });
}
