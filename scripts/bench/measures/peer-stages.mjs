import { fastest, PEER_NAMES, peerContenders, SYNCING_PEERS } from "../peer-list.mjs";
import { call } from "../processes.mjs";
import { project } from "../project.mjs";
import { added, beside, figure, times } from "../report.mjs";
import { medians } from "../sampling.mjs";
import { STAGES, timeStage } from "./stages.mjs";

/**
 * Empty stages or steps, one after another. Each sample is a new process, less its start-up.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure(context) {
  const awf = project(context.folder);
  const peers = await peerContenders(
    context,
    (file, place) => async () => Number(await call(file, "steps", [place, STAGES])) / STAGES,
  );
  const each = await medians({ awf: () => timeStage(awf), ...peers }, { rounds: 3, warmUp: 0 });
  const best = fastest(each, SYNCING_PEERS);
  return [
    {
      measure: "Stages a second, one after another",
      awf: figure(1000 / each.awf),
      beside: beside(each, PEER_NAMES, (value) => figure(1000 / value)),
      figure:
        best === undefined
          ? ""
          : `${times(best / each.awf)} (${added(each.awf, best)} a stage) against the best peer that syncs`,
    },
  ];
}
