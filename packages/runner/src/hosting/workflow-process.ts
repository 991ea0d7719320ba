import { AwfError } from "@awf/core";
import { checkWorkflow, workflowWarnings } from "@awf/engine/internal";
import type { Workflow } from "@awf/workflow";
import { type LoadOptions, loadFailure } from "../loading/load-file.ts";
import { loadWorkflow } from "../loading/load-workflow.ts";
import { ProcessEvents } from "./process-events.ts";

/**
 * Loads a workflow into this process. From here on its code may throw, exit or await forever, so
 * this also catches uncaught errors and keeps the event loop alive.
 */
export async function admitWorkflow(
  file: string,
  options: LoadOptions,
): Promise<{ workflow: Workflow; events: ProcessEvents }> {
  const events = new ProcessEvents();
  Error.stackTraceLimit = 50;
  setInterval(() => undefined, 2 ** 30);
  const workflow = await Promise.race([
    loadWorkflow(file, options),
    events.crashed.catch((error) => Promise.reject(loadFailure(file, options.base, error))),
  ]);
  for (const warning of workflowWarnings(workflow)) options.warn(warning);
  checkWorkflow(workflow);
  return { workflow, events };
}

/** As `admitWorkflow`, for a recorded file, which must still hold the workflow `name` if given. */
export async function admitRecorded(
  file: string,
  name: string | undefined,
  options: LoadOptions,
): Promise<{ workflow: Workflow; events: ProcessEvents }> {
  const admitted = await admitWorkflow(file, options);
  const found = admitted.workflow.meta.name;
  if (name === undefined || found === name) return admitted;
  throw new AwfError("usage", `${file} now holds ${found}, not ${name}.`);
}
