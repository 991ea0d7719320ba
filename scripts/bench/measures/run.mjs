import { bareNode } from "../processes.mjs";
import { project } from "../project.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians } from "../sampling.mjs";

/**
 * A new process runs a TypeScript workflow of one stage.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const awf = project(folder);
  const { run, bare } = await medians(
    { run: () => awf.time(["run", "stages.ts"], /^1$/m), bare: bareNode },
    { rounds: 19, warmUp: 2 },
  );
  return [
    {
      measure: "`awf run` of one stage, with warm caches",
      awf: ms(run),
      beside: `bare Node ${ms(bare)}`,
      ...timeAtMost(4, run, bare, "bare Node"),
    },
  ];
}
