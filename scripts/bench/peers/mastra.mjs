import { Mastra } from "@mastra/core/mastra";
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { LibSQLStore } from "@mastra/libsql";
import * as z from "zod";

const Count = z.object({ n: z.number() });
const schemas = { inputSchema: Count, outputSchema: Count };

/** Wrapped, since a workflow has a `then` of its own, which `await` would call. */
async function open(path, workflow) {
  const storage = new LibSQLStore({ id: "bench", url: `file:${path}` });
  const mastra = new Mastra({ workflows: { workflow: workflow.commit() }, storage, logger: false });
  await storage.init();
  return { workflow: mastra.getWorkflow("workflow") };
}

function asking(path) {
  const question = createStep({
    id: "ask",
    ...schemas,
    suspendSchema: z.object({ text: z.string() }),
    resumeSchema: z.object({ answer: z.string() }),
    execute: async ({ inputData, resumeData, suspend }) =>
      resumeData ? inputData : suspend({ text: "Ship?" }),
  });
  return open(path, createWorkflow({ id: "asking", ...schemas }).then(question));
}

/** A loop, since in a chain each step would save the results of all before it. */
export async function steps(path, count) {
  const execute = async ({ inputData }) => ({ n: inputData.n + 1 });
  const loop = createWorkflow({ id: "steps", ...schemas }).dowhile(
    createStep({ id: "step", ...schemas, execute }),
    async ({ inputData }) => inputData.n < count,
  );
  const { workflow } = await open(path, loop);
  const started = performance.now();
  const { result } = await (await workflow.createRun()).start({ inputData: { n: 0 } });
  if (result.n !== count) throw new Error(`Mastra took ${result.n} steps.`);
  return performance.now() - started;
}

export async function ask(path, count) {
  const { workflow } = await asking(path);
  for (let n = 0; n < count; n++) {
    await (await workflow.createRun({ runId: `q${n}` })).start({ inputData: { n } });
  }
}

export async function answer(path, runId) {
  const { workflow } = await asking(path);
  const run = await workflow.createRun({ runId });
  const { status } = await run.resume({ step: "ask", resumeData: { answer: "Yes." } });
  if (status !== "success") throw new Error(`Mastra's run is ${status}.`);
}

export async function lister(path) {
  const { workflow } = await asking(path);
  return async () => {
    const { runs } = await workflow.listWorkflowRuns({ status: "suspended" });
    return runs.map(({ runId, snapshot }) => ({
      run: runId,
      text: snapshot.context.ask.suspendPayload.text,
    }));
  };
}
