// The built engine on the real store and clock, with scripts for agents, and no command around it.
import { join } from "node:path";
import { systemClock as clock, startAttempt } from "../../packages/engine/dist/index.js";
import { openStore } from "../../packages/store-sqlite/dist/index.js";
import { answer } from "../../packages/testing/dist/index.js";
import { rehearsalHost } from "../../packages/testing/dist/rehearsal.js";
import { defineWorkflow } from "../../packages/workflow/dist/index.js";

/** @typedef {Parameters<typeof startAttempt>[0]} AttemptOptions */
/** @typedef {Parameters<typeof rehearsalHost>[0]} Scripts */

export { answer, defineWorkflow };

/**
 * The record of the project in `cwd`. `attempt` throws unless it ends with `outcome`.
 * @param {string} cwd
 */
export async function openRecord(cwd) {
  const store = await openStore(join(cwd, ".awf", "runs"), { create: true });
  return {
    store,
    /**
     * @param {string} outcome
     * @param {Pick<AttemptOptions, "workflow" | "later"> & { id: string, scripts: Scripts, park?: boolean }} run
     */
    async attempt(outcome, { workflow, id, scripts, later, park }) {
      const host = rehearsalHost(scripts, clock, (fault) => attempt.fail(fault));
      const launch = { file: join(cwd, "flow.ts"), cwd, args: {}, park };
      const attempt = await startAttempt({ workflow, id, launch, later, store, clock, host });
      const { ending } = await attempt.ended;
      if (ending.outcome !== outcome) throw new Error(`${id} ended ${JSON.stringify(ending)}`);
    },
  };
}

/** @param {boolean} awaitReply */
const oneQuestion = (awaitReply) => ({
  workflow: defineWorkflow({
    meta: { name: "earlier" },
    async run(wf) {
      const from = await wf.agents.open({ key: "a", runtime: "codex" });
      const to = await wf.participants.connect({ key: "boss" });
      await wf.messages.allow({ from, to, purpose: "Ask." });
      await from.run({ prompt: "Go." });
    },
  }),
  scripts: {
    agents: { a: answer(async (turn) => (await turn.send("boss", "Ship?", { awaitReply })).kind) },
  },
});

/**
 * Records runs of one turn and one message: `completed` ones, or ones `parked` on a question.
 * @param {string} cwd
 * @param {number} count
 * @param {"completed" | "parked"} outcome
 */
export async function seedRuns(cwd, count, outcome) {
  const { store, attempt } = await openRecord(cwd);
  const park = outcome === "parked";
  const run = { ...oneQuestion(park), park };
  for (let n = 0; n < count; n++) await attempt(outcome, { ...run, id: `e${n}` });
  await store.close();
}

/**
 * Records a completed run `turns/{id}`, whose turns are shared among 20 items with an agent each.
 * @param {string} cwd
 * @param {string} id
 * @param {number} turns
 */
export async function seedLongRun(cwd, id, turns) {
  const keys = Array.from({ length: 20 }, (_, n) => `worker-${n}`);
  const workflow = defineWorkflow({
    meta: { name: "turns" },
    async run(wf) {
      await wf.parallel(keys, async (key) => {
        const agent = await wf.agents.open({ key, runtime: "codex" });
        for (let n = 0; n < turns / keys.length; n++)
          await agent.run({ prompt: `Task ${n}. `.padEnd(1000, "Some words. ") });
      });
    },
  });
  const agents = Object.fromEntries(keys.map((key) => [key, answer("Done.")]));
  const { store, attempt } = await openRecord(cwd);
  await attempt("completed", { workflow, id, scripts: { agents } });
  await store.close();
}
