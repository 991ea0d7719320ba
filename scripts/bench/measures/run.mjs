import { PEER_NAMES, peerContenders } from "../peer-list.mjs";
import { bareNode, callCommand, timeProcess } from "../processes.mjs";
import { project } from "../project.mjs";
import { atMost, beside, figure, ms } from "../report.mjs";
import { medians } from "../sampling.mjs";

/** A new process runs one durable step. awf's workflow is TypeScript, and the peers' JavaScript. */
export async function measure(context) {
  const awf = project(context.folder);
  const peers = await peerContenders(
    context,
    (file, place) => () => timeProcess(callCommand(file, "steps", [place, 1])),
  );
  const times = await medians(
    { awf: () => awf.time(["run", "stages.ts"], /^1$/m), "bare Node": bareNode, ...peers },
    { rounds: 19, warmUp: 2, slow: ["LangGraph", "Mastra"] },
  );
  const bare = times["bare Node"];
  const format = (value) => `${ms(value)} (${figure(value / bare)}×)`;
  return [
    {
      measure: "`awf run` of one stage, caches warm",
      awf: ms(times.awf),
      beside: beside(times, ["bare Node", ...PEER_NAMES], format),
      ...atMost(5, times.awf / bare, "bare Node"),
    },
  ];
}
