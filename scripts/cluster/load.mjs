// Many runs that each ask a question, park, are answered and complete. For the tests and the benchmark.
import { join } from "node:path";
import { clusterFor, submitRun } from "../../packages/client/dist/coordinator.js";
import { follow, reply } from "../../packages/client/dist/index.js";

export const ASKING_WORKFLOW = `import { defineWorkflow } from "@awf/workflow";
export default defineWorkflow({
  meta: { name: "asking" },
  async run(wf) {
    const boss = await wf.participants.connect({ key: "boss" });
    return wf.agents.human("Ship " + wf.runId + "?", { ask: boss });
  },
});
`;

/**
 * `cwd` has a cluster's configuration, and that workflow as asking.ts. Resolves when all are over.
 * @param {string} cwd
 * @param {string[]} refs
 */
export async function askAndAnswer(cwd, refs) {
  const cluster = await clusterFor({ cwd }, "The load");
  const launch = { file: join(cwd, "asking.ts"), cwd, args: {}, park: true };
  const left = new Set(refs);
  const submitting = async () => {
    for (const ref of refs) await submitRun(cluster, ref, { launch });
  };
  const answering = async () => {
    for await (const event of follow({ cwd })) {
      if (event.kind !== "ended" || !left.has(event.ref)) continue;
      const { ref, outcome } = event;
      if (outcome === "parked") await reply({ cwd, run: ref, agent: "awf", text: `Ship ${ref}.` });
      else if (outcome === "completed") left.delete(ref);
      else throw new Error(`${ref} ended ${outcome}.`);
      if (left.size === 0) return;
    }
  };
  await Promise.all([submitting(), answering()]);
}
