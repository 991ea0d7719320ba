import { defineWorkflow, z } from "@awf/workflow";

/** A workflow to call, which takes any args. */
export const child = (run, more = {}) =>
  defineWorkflow({ meta: { name: "child" }, args: z.looseObject({}), run, ...more });

/** Calls a workflow that is just `run`. */
export const call = (wf, key, run, args = {}) => wf.call(child(run), args, { key });
