import { syncedCommit } from "../floors.mjs";
import { project } from "../project.mjs";
import { added, figure } from "../report.mjs";
import { medians } from "../sampling.mjs";

export const STAGES = 1000;
const TARGET_PERCENT = 65;

/**
 * Empty stages, one after another, against inserts of 200 bytes that each commit and sync through
 * the SQLite driver that awf uses on this Node.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const awf = project(folder);
  const { stage, commit } = await medians(
    { stage: () => timeStage(awf), commit: syncedCommit(folder, STAGES) },
    { rounds: 5, warmUp: 0 },
  );
  const percent = (100 * commit) / stage;
  return [
    {
      measure: "Stages a second",
      awf: figure(1000 / stage),
      beside: `bare synced SQLite commits ${figure(1000 / commit)}`,
      figure: `${percent.toFixed(0)}% (${added(stage, commit)} a stage)`,
      target: `at least ${TARGET_PERCENT}% of bare commits`,
      met: percent >= TARGET_PERCENT,
    },
  ];
}

/**
 * The mean time of a stage in a new process, less its start-up.
 * @param {import("../project.mjs").Project} awf
 */
export async function timeStage(awf) {
  const run = awf.run("stages.ts", { count: STAGES });
  const { elapsed } = await run.next();
  await run.succeeds();
  return elapsed / STAGES;
}
