import { fastest, peerContenders, SYNCING_PEERS } from "../peer-list.mjs";
import { call } from "../processes.mjs";
import { project } from "../project.mjs";
import { beside, figure, speedAtLeast } from "../report.mjs";
import { medians } from "../sampling.mjs";

const SHAPE = { width: 100, batches: 10 };
const STEPS = SHAPE.width * SHAPE.batches;

/**
 * One run starts 100 durable steps at once, waits for them all, and does so ten times. Each step
 * returns a number. Each sample is a new process, whose start-up and one earlier batch are not
 * timed, so that no side pays for making its tables or opening its connections.
 * Steps that end at different moments share no sync, and go at the rate of stages.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure(context) {
  const awf = project(context.folder);
  const peers = await peerContenders(
    context,
    (file, place) => async () => Number(await call(file, "parallel", [place, SHAPE])) / STEPS,
    SYNCING_PEERS,
  );
  async function timeStep() {
    const run = awf.run("parallel.ts", SHAPE);
    const { elapsed } = await run.next();
    await run.succeeds();
    return elapsed / STEPS;
  }
  const each = await medians({ awf: timeStep, ...peers }, { rounds: 7, warmUp: 0 });
  return [
    {
      measure: `Steps a second, in a \`parallel\` of ${SHAPE.width} that end together`,
      awf: figure(1000 / each.awf),
      beside: beside(each, SYNCING_PEERS, (value) => figure(1000 / value)),
      ...speedAtLeast(
        4,
        each.awf,
        fastest(each, SYNCING_PEERS),
        "the best peer that syncs",
        "step",
      ),
    },
  ];
}
