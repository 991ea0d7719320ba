import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { start, treeOf } from "../processes.mjs";
import { project } from "../project.mjs";
import { atMost, figure, megabytes } from "../report.mjs";

const PROJECTS = 20;
const IDLE_MS = 30_000;
/** Linux reports processor time in hundredths of a second, whatever its own tick is. */
const TICK_MS = 10;

/**
 * The service, while each of 20 projects has a detached run on a timer and a nightly schedule.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const awf = project(folder);
  const others = Array.from({ length: PROJECTS - 1 }, (_, n) => project(folder, { name: `p${n}` }));
  try {
    for (const each of [awf, ...others]) {
      await each.output(["run", "sleeping.ts", "--detach"]);
      await each.output(["schedule", "add", "stages.ts", "--cron", "0 2 29 2 *"]);
    }
    const { pid } = JSON.parse(await awf.output(["service", "status", "--json"]));
    const bare = start([process.execPath, "--eval", "process.stdin.resume()"]);
    do await sleep(2000);
    while (treeOf(pid).length > 1);

    const before = processorMs(pid);
    await sleep(IDLE_MS);
    const percent = (100 * (processorMs(pid) - before)) / IDLE_MS;
    const [used, floor] = [memoryOf(pid), memoryOf(bare.child.pid)];
    await bare.stop();
    return [
      {
        measure: `Memory of the idle service, watching ${PROJECTS} projects`,
        awf: megabytes(used),
        beside: `bare Node ${megabytes(floor)}`,
        ...atMost(2, used / floor, "bare Node"),
      },
      {
        measure: "CPU time of that service, with the processes that it starts",
        awf: `${figure(percent)}% of a core`,
        target: "under 1%",
        met: percent < 1,
      },
    ];
  } finally {
    await awf.output(["service", "stop"]);
  }
}

/**
 * Its own time, and that of its children that have ended.
 * @param {number} pid
 */
function processorMs(pid) {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * TICK_MS, 0);
}

/** @param {number | undefined} pid */
function memoryOf(pid) {
  return treeOf(pid).reduce((sum, row) => sum + row.megabytes, 0);
}
