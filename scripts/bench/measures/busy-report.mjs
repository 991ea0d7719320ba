import { join } from "node:path";
import { openStore } from "../../../packages/store-sqlite/dist/index.js";
import { seedNightlyRuns } from "../nightly-runs.mjs";
import { project } from "../project.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians } from "../sampling.mjs";

/**
 * The whole process. Every run is of today, so the larger report has 100 runs. Two have failed.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const [few, many] = [await side(folder, 10), await side(folder, 10_000)];
  const times = await medians({ few, many }, { rounds: 11, warmUp: 1 });
  return [
    {
      measure: "`awf report` with 10,000 runs of today",
      awf: ms(times.many),
      beside: `with 10 runs ${ms(times.few)}`,
      ...timeAtMost(1.3, times.many, times.few, "that with 10"),
    },
  ];
}

/**
 * @param {string} folder
 * @param {number} size
 */
async function side(folder, size) {
  const awf = project(folder, { name: `runs-${size}` });
  const store = await openStore(join(awf.cwd, ".awf", "runs"), { create: true });
  /** @param {number} place */
  const fails = (place) => place === 1 || place === 6;
  await seedNightlyRuns(store, size, { ageOf: (place) => place * 1000, fails });
  await store.close();
  return () => awf.time(["report"], /nightly\/r\d+ completed/);
}
