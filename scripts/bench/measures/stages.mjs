import { syncedAppend, syncedCommit } from "../floors.mjs";
import { PEER_NAMES, PEERS, peerContenders } from "../peer-list.mjs";
import { call } from "../processes.mjs";
import { project } from "../project.mjs";
import { atLeast, beside, figure } from "../report.mjs";
import { medians } from "../sampling.mjs";

const COUNT = 1000;

/** Empty stages or steps, one after another. Each sample is a new process, less its start-up. */
export async function measure(context) {
  const awf = project(context.folder);
  const peers = await peerContenders(
    context,
    (file, place) => async () => (await call(file, "steps", [place, COUNT])) / COUNT,
  );
  const floors = {
    "synced appends": syncedAppend(context.folder),
    "synced SQLite commits": syncedCommit(context.folder),
  };
  async function stages() {
    const run = awf.run("stages.ts", { count: COUNT });
    const elapsed = await run.next();
    await run.succeeds();
    return elapsed / COUNT;
  }
  const each = await medians({ awf: stages, ...peers, ...floors }, { rounds: 3, warmUp: 0 });
  const best = Math.min(...PEER_NAMES.filter((name) => PEERS[name].syncs).map((n) => each[n]));
  const rate = (value) => figure(1000 / value);
  return [
    {
      measure: "Recorded stages a second",
      awf: rate(each.awf),
      beside: beside(each, [...PEER_NAMES, ...Object.keys(floors)], rate),
      ...atLeast(4, context.peers ? best / each.awf : undefined, "the best peer that syncs"),
    },
  ];
}
