import { answer, defineWorkflow, openRecord } from "../in-process.mjs";
import { figure, ms, timeAtMost } from "../report.mjs";
import { interleave, medianOf, time } from "../sampling.mjs";

/** @import { WorkflowContext } from "../../../packages/workflow/dist/index.js" */

/** Half of what a route may carry: each is a question and its reply. */
const EXCHANGES = 10;

const PHASES = /** @type {const} */ ([
  ["running", "A run"],
  ["continuing", "Continuing a run"],
]);

/** @type {Record<string, { count: number, work(wf: WorkflowContext, count: number): Promise<void> }>} */
const KINDS = {
  turns: {
    count: 200,
    async work(wf, count) {
      const agent = await wf.agents.open({ key: "worker", runtime: "codex" });
      for (let n = 0; n < count; n++) answered(await agent.run({ prompt: `Task ${n}.` }));
    },
  },
  messages: {
    count: 200,
    async work(wf, count) {
      const from = await wf.agents.open({ key: "asker", runtime: "codex" });
      const to = await wf.agents.open({ key: "expert", runtime: "codex" });
      // A route closes with its stage, so each stage has a new allowance.
      for (let n = 0; n < count / (2 * EXCHANGES); n++) {
        await wf.stage(`s${n}`, async () => {
          await wf.messages.allow({ from, to, purpose: "Ask." });
          answered(await from.run({ prompt: "Ask." }));
        });
      }
    },
  },
  stages: {
    count: 500,
    async work(wf, count) {
      for (let n = 0; n < count; n++) await wf.stage(`s${n}`, () => n);
    },
  },
};

/** @type {import("../../../packages/testing/dist/index.js").Scripts} */
const scripts = {
  agents: {
    worker: answer("Done."),
    asker: answer(async (turn) => {
      for (let n = 0; n < EXCHANGES; n++) {
        const { kind } = await turn.send("expert", "Ship?", { awaitReply: true });
        if (kind !== "replied") throw new Error(`The question was ${kind}.`);
      }
      return "Done.";
    }),
  },
  messages: { expert: (question) => question.reply("Yes.") },
};

/**
 * In process, since a command's start-up would be most of the shorter time, and hide the growth.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const record = await openRecord(folder);
  const rows = [];
  for (const [kind, { count, work }] of Object.entries(KINDS)) {
    /** @type {(size: number) => (round: number | string) => ReturnType<typeof runAndContinue>} */
    const sampler = (size) => (round) =>
      runAndContinue(record, `${kind}-${size}-${round}`, (wf) => work(wf, size));
    await sampler(count)("warm-up");
    const contenders = { short: sampler(count), long: sampler(10 * count) };
    const samples = await interleave(contenders, { rounds: 3, warmUp: 0 });
    for (const [phase, what] of PHASES) {
      const [short, long] = [medianOf(samples.short, phase), medianOf(samples.long, phase)];
      rows.push({
        measure: `${what} of ${figure(10 * count)} ${kind}`,
        awf: ms(long),
        beside: `of ${count} ${ms(short)}`,
        ...timeAtMost(12, long, short, "that of a tenth"),
      });
    }
  }
  return rows;
}

/**
 * @param {Awaited<ReturnType<typeof openRecord>>} record
 * @param {string} id
 * @param {(wf: WorkflowContext) => Promise<void>} work
 */
async function runAndContinue({ attempt }, id, work) {
  const workflow = defineWorkflow({
    meta: { name: "growth" },
    async run(wf) {
      await work(wf);
      if (wf.attempt === 1) wf.stop("To be continued.");
    },
  });
  const run = { workflow, id, scripts };
  return {
    running: await time(() => attempt("stopped", run)),
    continuing: await time(() => attempt("completed", { ...run, later: { how: "continue" } })),
  };
}

/** @param {{ outcome: { answered: true } | { answered: false, reason: string } }} turn */
function answered({ outcome }) {
  if (!outcome.answered) throw new Error(outcome.reason);
}
