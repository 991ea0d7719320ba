import { emitAs, locate } from "@awf/client/coordinator";
import type { BareLaunch } from "@awf/client/internal";
import { AwfError, isAwfError, type Launch, runRef } from "@awf/core";
import { ignoreCodes, nameProblem } from "@awf/core/internal";
import type { AttemptOptions } from "@awf/engine";
import { launchOf, mayStart, parseArgs } from "@awf/engine/internal";
import type { AnyWorkflow } from "@awf/workflow";
import { withPlace } from "../hosting/prepare-project.ts";
import { fileOfWorkflow } from "../loading/load-workflow.ts";

/** What `wf.emit` does. A run that it creates shares the sender's record, folder and flags. */
export function emitFrom(sender: BareLaunch, runRoot: string): AttemptOptions["emitTo"] {
  return async ({ workflow, id, event }) => {
    const run = runRef(workflow.meta.name, id);
    try {
      const launch = await launchToCreate(workflow, id, event.name, runRoot, async () => {
        const file = await fileOfWorkflow(workflow);
        if (file !== undefined)
          return { ...sender, file, args: {}, park: undefined, caller: undefined };
        throw new AwfError(
          "no-run",
          `There is no run ${run}, and awf cannot create it: the workflow is not the default export of a file.`,
        );
      });
      const { outcome, why } = await emitAs(
        { from: event.from, launch, problem: async () => undefined, hurried: true },
        { runRoot, run, event: event.name, data: event.data, eventId: event.id },
      );
      return why === undefined ? { outcome } : { outcome, why };
    } catch (error) {
      const refused = ["no-run", "event", "usage", "taken", "too-large"];
      if (!isAwfError(error) || !refused.includes(error.code)) throw error;
      return { outcome: "refused", why: error.message };
    }
  };
}

/**
 * The launch that creates the run, or `undefined` if the run exists. Throws if the run is missing
 * and this event may not create it.
 */
export async function launchToCreate(
  workflow: AnyWorkflow,
  id: string,
  event: string,
  runRoot: string,
  bare: () => Promise<BareLaunch>,
): Promise<Launch | undefined> {
  const problem = nameProblem("a run id", id);
  if (problem) throw new AwfError("usage", problem);
  const run = runRef(workflow.meta.name, id);
  if (await locate({ run, runRoot }).catch(ignoreCodes("no-run"))) return undefined;
  if (!mayStart(workflow, event)) {
    const starts = workflow.starts?.join(", ") || "none";
    throw new AwfError(
      "no-run",
      `There is no run ${run}, and "${event}" cannot create one. The events that can: ${starts}.`,
    );
  }
  const launch = await bare();
  await parseArgs(workflow, launch.args);
  return launchOf(workflow, withPlace(launch, runRoot));
}
