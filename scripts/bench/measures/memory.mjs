import { setTimeout as sleep } from "node:timers/promises";
import { listProcesses, start, treeOf } from "../processes.mjs";
import { project, waitingRun } from "../project.mjs";
import { atMost, megabytes } from "../report.mjs";
import { medians } from "../sampling.mjs";

/** @param {import("../processes.mjs").Listed[]} processes */
const total = (processes) => processes.reduce((sum, row) => sum + row.megabytes, 0);

/**
 * Resident memory of the whole process tree, a second after it began to wait.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const awf = project(folder, { instant: true });
  /** @param {string[]} flags */
  const asking = (flags) => awf.run("asking.ts", { agents: 1 }, { flags });
  const idle = 'process.send({ asked: true }); process.on("message", () => {})';
  const { waiting, bare } = await medians(
    {
      waiting: () => whenWaiting(asking([])),
      bare: () => whenWaiting(start([process.execPath, "--eval", idle], { ipc: true })),
    },
    { rounds: 3, warmUp: 1 },
  );

  const run = await waitingRun(awf, 1, ["--park"]);
  const started = treeOf(run.child.pid).map(({ pid }) => pid);
  const output = await run.succeeds();
  if (!output.includes('"outcome":"parked"')) throw new Error(`It did not park:\n${output}`);
  const left = listProcesses().filter(
    ({ pid, command }) => started.includes(pid) || command.includes(`${folder}/`),
  );

  return [
    {
      measure: "Memory of a waiting `awf run --json`",
      awf: megabytes(waiting),
      beside: `bare Node ${megabytes(bare)}`,
      ...atMost(2, waiting / bare, "bare Node"),
    },
    {
      measure: "Memory of a parked run",
      awf: megabytes(total(left)),
      figure: `${left.length} processes`,
      target: "none",
      met: left.length === 0,
    },
  ];
}

/** @param {import("../processes.mjs").Started} waiter */
async function whenWaiting(waiter) {
  while (!(await waiter.next()).asked);
  await sleep(1000);
  const used = total(treeOf(waiter.child.pid));
  await waiter.stop();
  return used;
}
