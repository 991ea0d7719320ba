import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow, z } from "@awf/workflow";
import { open, result } from "./flows.ts";

const events = { go: z.object({}), ping: z.object({ n: z.number().optional() }) };
export const go = { name: "go", data: {} };
export const ping = (n, after) => ({ name: "ping", data: { n }, after });

export const define = (run, more = {}) =>
  defineWorkflow({ meta: { name: "flow" }, events, run, ...more });

export const waitForGo = (wf) => wf.race("approval", { go: wf.signal("go") });

export async function say(wf, prompt, key = "a") {
  const [agent] = await open(wf, key);
  return result(agent, { prompt });
}

/** One run under changing code. `done` lists each turn and step that really ran, in order. */
export function editedRun() {
  const done = [];
  const runs = [];
  const agents = {
    "*": answer(({ prompt }) => {
      done.push(prompt);
      return `re ${prompt}`;
    }),
  };
  return {
    done,
    step: (wf, name, value = name) =>
      wf.step(name, () => {
        done.push(name);
        return value;
      }),
    /** Starts the run, or goes on with it. */
    async under(code, options = {}) {
      const workflow = typeof code === "function" ? define(code) : code;
      const run = await testWorkflow(workflow, { agents, earlier: runs.at(-1), ...options });
      if (!options.dryRun) runs.push(run);
      return run;
    },
  };
}
