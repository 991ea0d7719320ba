import { setTimeout as sleep } from "node:timers/promises";
import { PEER_NAMES, peerContenders } from "../peer-list.mjs";
import { bareNode, call, callCommand, timeProcess } from "../processes.mjs";
import { project, waitingRun } from "../project.mjs";
import { atMost, beside, figure, ms } from "../report.mjs";
import { medians } from "../sampling.mjs";

const ROUNDS = { rounds: 20, warmUp: 1, slow: ["LangGraph", "Mastra"] };

/** A new process answers a question. In LangGraph and Mastra it must also run the next step. */
export async function measure(context) {
  const awf = project(context.folder, { instant: true });
  const run = await waitingRun(awf, 3);
  const peers = await peerContenders(context, async (file, place) => {
    await call(file, "ask", [place, ROUNDS.rounds + ROUNDS.warmUp]);
    return (round) => timeProcess(callCommand(file, "answer", [place, `q${round}`]));
  });
  const times = await medians(
    {
      reply: (round) => timeReply(awf, run, `a${round % 3}`),
      inbox: () => awf.time(["inbox", "--open"], /Ship\?/),
      "bare Node": bareNode,
      ...peers,
    },
    ROUNDS,
  );
  await run.stop();
  const bare = times["bare Node"];
  const row = (command, elapsed, others) => ({
    measure: `\`awf ${command}\`, whole process`,
    awf: ms(elapsed),
    beside: beside(times, others, (value) => `${ms(value)} (${figure(value / bare)}×)`),
    ...atMost(3, elapsed / bare, "bare Node"),
  });
  return [
    row("reply", times.reply, ["bare Node", ...PEER_NAMES]),
    row("inbox --open", times.inbox, ["bare Node"]),
  ];
}

/** Also waits, off the clock, until the agent has asked again and the run is quiet. */
export async function timeReply(awf, run, agent) {
  const elapsed = await awf.time(["reply", "r1", agent, "Yes."]);
  while (!(await run.next()).asked);
  await sleep(20);
  return elapsed;
}
