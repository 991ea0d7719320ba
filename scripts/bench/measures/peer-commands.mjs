import { fastest, PEER_NAMES, peerContenders } from "../peer-list.mjs";
import { bareNode, call, callCommand, timeProcess } from "../processes.mjs";
import { project, waitingRun } from "../project.mjs";
import { beside, ms, timeRatio } from "../report.mjs";
import { medians } from "../sampling.mjs";
import { timeReply } from "./reply.mjs";

const ROUNDS = { rounds: 3, warmUp: 1 };

/**
 * Whole processes. One runs a durable step: awf's workflow is TypeScript, and the peers' JavaScript.
 * The other answers a question, and in LangGraph and Mastra it must also run the next step.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure(context) {
  const awf = project(context.folder);
  const stepping = await peerContenders(
    context,
    (file, place) => () => timeProcess(callCommand(file, "steps", [place, 1])),
  );
  const running = await row("A new process runs one step", {
    awf: () => awf.time(["run", "stages.ts"], /^1$/m),
    ...stepping,
  });

  const asking = project(context.folder, { name: "asking", instant: true });
  const run = await waitingRun(asking, 1);
  const answering = await peerContenders(context, async (file, place) => {
    await call(file, "ask", [place, ROUNDS.rounds + ROUNDS.warmUp]);
    return (round) => timeProcess(callCommand(file, "answer", [place, `q${round}`]));
  });
  const replying = await row("A new process answers a question", {
    awf: () => timeReply(asking, run, "a0"),
    ...answering,
  });
  await run.stop();
  return [running, replying];
}

/**
 * @param {string} measure
 * @param {{ awf: () => Promise<number> } & import("../peer-list.mjs").PeerContenders} contenders
 */
async function row(measure, contenders) {
  const times = await medians({ ...contenders, "bare Node": bareNode }, ROUNDS);
  const best = fastest(times, PEER_NAMES);
  return {
    measure,
    awf: ms(times.awf),
    beside: beside(times, [...PEER_NAMES, "bare Node"], ms),
    figure: best === undefined ? "" : `${timeRatio(times.awf, best)} against the best peer`,
  };
}
