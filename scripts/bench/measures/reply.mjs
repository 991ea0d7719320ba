import { setTimeout as sleep } from "node:timers/promises";
import { emptyCodeCache } from "../code-cache.mjs";
import { bareNode } from "../processes.mjs";
import { project, waitingRun } from "../project.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians } from "../sampling.mjs";

const AGENTS = 3;

/**
 * A new process answers, or lists, the questions of a run that is waiting in another process.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  emptyCodeCache();
  const awf = project(folder, { instant: true });
  const run = await waitingRun(awf, AGENTS);
  const { bare, ...commands } = await medians(
    {
      "`awf reply`": (round) => timeReply(awf, run, `a${round % AGENTS}`),
      "`awf inbox --open`": () => awf.time(["inbox", "--open"], /Ship\?/),
      bare: bareNode,
    },
    { rounds: 39, warmUp: 2 },
  );
  await run.stop();
  return Object.entries(commands).map(([measure, elapsed]) => ({
    measure,
    awf: ms(elapsed),
    beside: `bare Node ${ms(bare)}`,
    ...timeAtMost(2.2, elapsed, bare, "bare Node"),
  }));
}

/**
 * Also waits, off the clock, until the agent has asked again and the run is quiet.
 * @param {import("../project.mjs").Project} awf
 * @param {import("../processes.mjs").Started} run
 * @param {string} agent
 */
export async function timeReply(awf, run, agent) {
  const elapsed = await awf.time(["reply", "r1", agent, "Yes."]);
  while (!(await run.next()).asked);
  await sleep(20);
  return elapsed;
}
