import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { AWF, linkClusterPackages } from "../../cluster/checkout.mjs";
import { ASKING_WORKFLOW, askAndAnswer } from "../../cluster/load.mjs";
import { serve } from "../../cluster/servers.mjs";
import { added, figure, times } from "../report.mjs";
import { time } from "../sampling.mjs";

const RUNS = 12;
const WARM_UP_RUNS = 2;

/**
 * Each run asks a question, parks, and is woken to complete. A worker takes one attempt at a time,
 * so that a second worker has a core to use on a small machine.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder: cwd, postgres, temporal }) {
  linkClusterPackages(cwd);
  writeFileSync(join(cwd, "asking.ts"), ASKING_WORKFLOW);
  writeFileSync(
    join(cwd, "awf.config.ts"),
    `import { postgres } from "@awf/store-postgres";
import { temporal } from "@awf/temporal";
export default { store: postgres({ url: "${postgres}" }), scheduler: temporal({ address: "${temporal}" }) };
`,
  );

  /** @param {string} name */
  async function addWorker(name) {
    const words = [AWF, "worker", "--name", name, "--concurrency", "1"];
    const worker = await serve(process.execPath, words, { cwd }, "is ready");
    await askAndAnswer(cwd, refs(`warm-${name}`, WARM_UP_RUNS));
    return { worker, each: (await time(() => askAndAnswer(cwd, refs(name, RUNS)))) / RUNS };
  }
  const [one, two] = [await addWorker("one"), await addWorker("two")];
  await Promise.all([one, two].map(({ worker }) => worker.stop("SIGTERM")));
  return [
    {
      measure: "Runs a second that ask, park and wake, on two workers with Postgres and Temporal",
      awf: figure(1000 / two.each),
      beside: `on one worker ${figure(1000 / one.each)}`,
      figure: `${times(one.each / two.each)} (${added(two.each, one.each)} a run)`,
    },
  ];
}

/**
 * @param {string} prefix
 * @param {number} count
 */
function refs(prefix, count) {
  return Array.from({ length: count }, (_, n) => `asking/${prefix}-${n}`);
}
