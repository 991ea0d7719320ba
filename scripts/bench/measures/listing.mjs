import { inbox } from "../../../packages/client/dist/index.js";
import { fastest, PEER_NAMES, peerContenders } from "../peer-list.mjs";
import { call, here } from "../processes.mjs";
import { beside, ms, speedAtLeast } from "../report.mjs";
import { medians, time } from "../sampling.mjs";

const COUNT = 1000;

/**
 * A thousand runs wait on a question each. A listing has every question's run and text.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure(context) {
  const cwd = context.folder;
  const [peers] = await Promise.all([
    peerContenders(context, async (file, place) => {
      await call(file, "ask", [place, COUNT]);
      return timed(await (await import(file)).lister(place));
    }),
    call(here("in-process.mjs"), "seedRuns", [cwd, COUNT, "parked"]),
  ]);
  const awf = timed(() => inbox({ cwd, open: true }));
  const times = await medians({ awf, ...peers }, { rounds: 9, warmUp: 2 });
  return [
    {
      measure: "Listing 1,000 open questions from a running program",
      awf: ms(times.awf),
      beside: beside(times, PEER_NAMES, ms),
      ...speedAtLeast(3, times.awf, fastest(times, PEER_NAMES), "the best peer", "list"),
    },
  ];
}

/** @param {() => Promise<readonly object[]>} list */
function timed(list) {
  return () =>
    time(async () => {
      const found = (await list()).filter((it) => "text" in it && it.text === "Ship?").length;
      if (found !== COUNT) throw new Error(`${list} found ${found} questions of ${COUNT}.`);
    });
}
