// Runs in the process that `askProject` starts, where the project's code may be loaded.

import { resolve } from "node:path";
import { type EmitResult, emit } from "@awf/client";
import { awfHome, defaultRunRoot, type Located, locate } from "@awf/client/coordinator";
import type { NewRun, ProjectHandover } from "@awf/client/internal";
import { AwfError, isAwfError, runRef } from "@awf/core";
import { ignoreCodes } from "@awf/core/internal";
import { eventProblem } from "@awf/engine/internal";
import { emitToLoaded } from "../events/emit-checked.ts";
import { admitRecorded, admitWorkflow } from "../hosting/workflow-process.ts";
import type { LoadOptions, Warn } from "../loading/load-file.ts";
import { DETACHED } from "../planning/kept-flags.ts";
import { planRun } from "../planning/plan-run.ts";
import { launchHere, recordedRun } from "../planning/recorded-run.ts";
import { type Waking, wakingHere } from "../planning/waking.ts";
import { detach } from "../processes/detach.ts";
import { submitAttempt } from "../remote/remote-attempt.ts";
import { retryDetached } from "../resuming/retry-detached.ts";
import { upgradeRecorded } from "../resuming/upgrade-recorded.ts";
import { readSandboxFile } from "../sandboxing/sandbox-file.ts";
import { limitLoading } from "../watchdog/start-watchdog.ts";
import type { ProjectAnswers, StartAnswer } from "./ask-project.ts";
import { findListed, isListed, loadListing, notListed, type Startable } from "./listing.ts";

interface Context {
  /** `base` is the project. */
  readonly loading: LoadOptions;
  readonly here: Waking;
  readonly runRoot: string | undefined;
}

export async function doInProject(
  handover: ProjectHandover,
  warn: Warn,
): Promise<ProjectAnswers[keyof ProjectAnswers]> {
  const loaded = limitLoading(handover.limitMs);
  const loading = { base: process.cwd(), home: awfHome(), warn };
  const runRoot = handover.runRoot && resolve(handover.runRoot);
  const context = { loading, here: wakingHere(), runRoot };
  switch (handover.task) {
    case "start-file": {
      const { sandbox: spec, rehearse, ...run } = handover.run;
      const file = resolve(handover.file);
      const sandbox = spec === undefined ? undefined : readSandboxFile(resolve(spec));
      const scripts = rehearse && resolve(rehearse);
      const { workflow } = await admitWorkflow(handover.file, loading);
      return startOnce({ workflow, file, sandbox }, { ...run, rehearse: scripts }, context);
    }
    case "start-listed": {
      const { workflow, id, args } = handover;
      const listed = await findListed(workflow, await loadListing(loading), loading);
      return startOnce(listed, { id, args }, context);
    }
    case "emit-listed":
      return emitToListed(handover, context, loaded);
    case "check-event": {
      const { workflow } = await admitRecorded(handover.file, handover.workflow, loading);
      return { problem: await eventProblem(workflow, handover.event, handover.data) };
    }
    case "retry-run":
      return retryDetached(await recordedRun(handover.ref, handover), handover.order, context);
    case "upgrade-run":
      return upgradeRecorded(await recordedRun(handover.ref, handover), handover.dryRun);
  }
}

async function startOnce(
  { workflow, file, sandbox }: Startable,
  { id, args, timeoutMs, remote, ...flags }: Omit<NewRun, "sandbox">,
  { loading, here, runRoot: given }: Context,
): Promise<StartAnswer> {
  const { plan } = await planRun({
    ...{ workflow, loading, here, timeoutMs, wholeArgs: args, flagArgs: {} },
    options: { file, id, runRoot: given },
    kept: { ...flags, ...DETACHED, sandbox },
  });
  const { runRoot } = plan;
  const ref = runRef(workflow.meta.name, plan.id);
  if (await existing(ref, runRoot)) return { ref, runRoot, created: false };
  try {
    await (remote ? submitAttempt(plan) : detach(plan));
    return { ref, runRoot, created: true };
  } catch (error) {
    // Another caller has started it meanwhile. An id that differs only in case stays refused.
    if (!isAwfError(error, "taken") || !(await existing(ref, runRoot))) throw error;
    return { ref, runRoot, created: false };
  }
}

async function emitToListed(
  { workflow: name, id, event, create }: Extract<ProjectHandover, { task: "emit-listed" }>,
  { loading, here, runRoot: given }: Context,
  loaded: () => void,
): Promise<EmitResult> {
  const { base: cwd } = loading;
  const listing = await loadListing(loading);
  const runRoot = given ?? listing.runRoot ?? defaultRunRoot(cwd);
  const ref = runRef(name, id);
  const run = await existing(ref, runRoot);
  if (run) {
    // The workflow's file is not loaded, so that a half-edited file does not lose the event.
    if (!isListed(launchHere(run)?.file, listing)) throw notListed(name);
    loaded();
    return emit({ ...event, run: ref, runRoot });
  }
  const { workflow, file, sandbox } = await findListed(name, listing, loading);
  loaded();
  if (!create)
    throw new AwfError("no-run", `There is no run ${ref}. \`create: true\` would create it.`);
  const bare = { file, cwd, args: create.args, sandbox, ...DETACHED, waking: here };
  const target = { workflow, id, bare, configured: listing.runRoot };
  return emitToLoaded(target, { ...event, runRoot }, loading);
}

function existing(ref: string, runRoot: string): Promise<Located | undefined> {
  return locate({ run: ref, runRoot }).catch(ignoreCodes("no-run"));
}
