import { delimiter, join } from "node:path";
import { bareNode, timeProcess } from "../processes.mjs";
import { project } from "../project.mjs";
import { ms, timeAtMost } from "../report.mjs";
import { medians } from "../sampling.mjs";

/**
 * `wfa send`, through the agent's launcher: a call that is recorded and synced before it returns.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const run = project(folder, { instant: true }).run("asking.ts", { agents: 1, prompt: "Hold." });
  const [bin = ""] = (await run.next()).path.split(delimiter);
  const launcher = join(bin, "wfa");
  const { wfa, bare } = await medians(
    { wfa: () => timeProcess([launcher, "send", "boss", "A word."]), bare: bareNode },
    { rounds: 35, warmUp: 3 },
  );
  await run.stop();
  return [
    {
      measure: "An agent's `wfa send`",
      awf: ms(wfa),
      beside: `bare Node ${ms(bare)}`,
      ...timeAtMost(1.4, wfa, bare, "bare Node"),
    },
  ];
}
