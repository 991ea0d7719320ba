import { AwfError, isAwfError, type JsonObject, messageOf } from "@awf/core";
import type { DrillFinding, DrillReport } from "@awf/testing";
import { checkDrillOptions, type DrillOptions, drill } from "@awf/testing/internal";
import type { Workflow } from "@awf/workflow";
import type { ProcessEvents } from "../hosting/process-events.ts";
import { type LoadOptions, reloaderFor } from "../loading/load-file.ts";
import { loadScripts } from "../loading/load-rehearsal.ts";
import { frameLines, userFrames } from "../loading/user-frames.ts";

export type { DrillFinding, DrillReport };

export interface DrillRequest {
  readonly file: string;
  /** As `admitWorkflow` gave them for `file`. */
  readonly workflow: Workflow;
  readonly events: Pick<ProcessEvents, "crashed">;
  readonly rehearse?: string;
  /** These override the args in the scripts' file. */
  readonly args: JsonObject;
  readonly realSteps?: boolean;
  readonly cwd?: string;
}

/** `awf drill`. Each attempt runs the workflow's files anew, so their variables start over too. */
export async function drillFile(request: DrillRequest, loading: LoadOptions): Promise<DrillReport> {
  const { file, workflow, events, rehearse, realSteps = false } = request;
  const given = rehearse === undefined ? {} : await loadScripts(rehearse, loading);
  checkDrillOptions("A rehearsal file's default export", given);
  const scripts = given as DrillOptions<JsonObject>;
  if (scripts.realSteps && !realSteps) {
    const next = "Leave it out, and give --real-steps.";
    throw new AwfError(
      "usage",
      `${rehearse} has \`realSteps\`, which no file may turn on. ${next}`,
    );
  }
  const ownFolder = realSteps && scripts.files === undefined ? loading.base : undefined;
  const options = {
    id: "drill",
    ...scripts,
    args: { ...scripts.args, ...request.args },
    cwd: request.cwd ?? scripts.cwd ?? ownFolder,
    realSteps,
  };
  const reload = reloaderFor("workflow", file, loading) as () => Promise<Workflow>;
  return Promise.race([
    drill({ workflow, reload }, options).catch((error) => {
      throw isAwfError(error) ? error : new AwfError("usage", messageOf(error), { cause: error });
    }),
    events.crashed.catch((error) => {
      const where = frameLines(userFrames(error), loading.base);
      const why = `The drill was cut short by an error that nothing caught: ${messageOf(error)}`;
      throw new AwfError("usage", [why, ...where].join("\n"), { cause: error });
    }),
  ]);
}
