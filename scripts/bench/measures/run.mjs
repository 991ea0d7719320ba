import { setTimeout as sleep } from "node:timers/promises";
import { emptyCodeCache, letCodeCacheGrow } from "../code-cache.mjs";
import { bareNode } from "../processes.mjs";
import { project, waitingRun } from "../project.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians } from "../sampling.mjs";

/** awf adds to its cache only at the end of a process that has lasted two seconds. */
const LONG_RUN_MS = 2500;

/**
 * A new process runs a TypeScript workflow of one stage. First with a cache of only the code that
 * this needs, and then with the code of a longer run with agents too.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const awf = project(folder);
  /** @param {string} measure */
  async function row(measure) {
    const { run, bare } = await medians(
      { run: () => awf.time(["run", "stages.ts"], /^1$/m), bare: bareNode },
      { rounds: 39, warmUp: 2 },
    );
    return {
      measure,
      awf: ms(run),
      beside: `bare Node ${ms(bare)}`,
      ...timeAtMost(4, run, bare, "bare Node"),
    };
  }

  emptyCodeCache();
  const afterInstall = await row("`awf run` of one stage, with warm caches");
  letCodeCacheGrow();
  const long = await waitingRun(project(folder, { name: "agents", instant: true }), 3);
  await sleep(LONG_RUN_MS);
  await long.stop();
  return [afterInstall, await row("The same, once a run with agents has added to the cache")];
}
