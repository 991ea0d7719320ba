import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "../../../packages/client/dist/index.js";
import { socketRoundTrip } from "../floors.mjs";
import { peerContenders } from "../peer-list.mjs";
import { callCommand, start } from "../processes.mjs";
import { project, waitingRun } from "../project.mjs";
import { beside, ms, timeAtMost, timeRatio } from "../report.mjs";
import { interleave, now, percentiles } from "../sampling.mjs";

// A route carries 40 messages, so no agent is answered more than 19 times.
const AGENTS = 6;
const ROUNDS = { rounds: 100, warmUp: 10 };

/**
 * From `reply`, on a client that stays open in this process, to the harness being handed the turn in
 * the run's process. For DBOS, from `send` on its open client to the line after `recv`. LangGraph
 * and Mastra have no waiting process to reach.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure(context) {
  const awf = project(context.folder, { instant: true });
  const run = await waitingRun(awf, AGENTS);
  const client = createClient({ cwd: awf.cwd });
  const peers = await peerContenders(context, dbos, ["DBOS"]);
  const samples = await interleave(
    {
      awf: (round) =>
        latency(run, () =>
          client.reply({ run: "asking/r1", agent: `a${round % AGENTS}`, text: "Yes." }),
        ),
      ...peers,
      "a socket round trip": await socketRoundTrip(context.folder),
    },
    ROUNDS,
  );
  await client.close();
  await run.stop();

  /** @param {number} rank */
  const row = (rank, times = percentiles(samples, rank)) => ({
    measure: `From an open client's reply to the next turn's start, p${rank}`,
    awf: ms(times.awf),
    beside: beside(times, ["DBOS", "a socket round trip"], ms),
    figure: times.DBOS === undefined ? "" : timeRatio(times.awf, times.DBOS),
  });
  const p50 = percentiles(samples, 50);
  return [{ ...row(50), ...timeAtMost(0.5, p50.awf, p50.DBOS, "DBOS's") }, row(95)];
}

/**
 * @param {string} file
 * @param {string} url
 */
async function dbos(file, url) {
  const worker = start(callCommand(file, "keepAsking", [url]), { ipc: true });
  await worker.next();
  const send = await (await import(file)).sender(url);
  return () => latency(worker, () => send("asking"));
}

/**
 * @param {import("../processes.mjs").Started} waiter
 * @param {() => Promise<unknown>} answer
 */
async function latency(waiter, answer) {
  // Until the waiter has finished recording its question, and is idle.
  await sleep(20);
  const sentAt = now();
  await answer();
  const { dispatchedAt } = await waiter.next();
  while (!(await waiter.next()).asked);
  return dispatchedAt - sentAt;
}
