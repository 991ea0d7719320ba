import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { handToService, type Variables } from "@awf/client/internal";
import { type Launch, messageOf, parseRunRef, RunRecord, runRef, type Store } from "@awf/core";
import { withPlace } from "../hosting/prepare-project.ts";
import { DETACHED } from "../planning/kept-flags.ts";
import { inheritable, wakingWith } from "../planning/waking.ts";
import { askProject } from "../starting/ask-project.ts";
import { findAwf } from "../starting/find-awf.ts";
import { scheduledEnvironment } from "./environment.ts";
import { type FoundAt, lastStarted, projectOf, type Schedule } from "./schedule.ts";
import { slotId } from "./slots.ts";

interface SlotRun {
  readonly ref: string;
  /** False if another process was first. */
  readonly created: boolean;
  /** Why its first attempt has not started. */
  readonly why?: string;
}

/**
 * Starts a slot's run. If the workflow does not load, the run is created anyway. Its wake then
 * holds the run, sends a notification, and tries again when the files change.
 */
export async function startRun(
  found: FoundAt & { readonly store: Store },
  schedule: Schedule,
  at: number,
): Promise<SlotRun> {
  const { runRoot, store } = found;
  const { file, run } = schedule;
  const project = projectOf(schedule, found);
  const id = slotId(schedule.name, at);
  const env = inheritable(await scheduledEnvironment(project, schedule));
  try {
    return await askProject(
      { task: "start-file", runRoot, file, run: { ...run, id } },
      project,
      env,
    );
  } catch (error) {
    // A remote slot is left to a machine that has the file.
    if (run.remote || !existsSync(project)) throw error;
    const launch = withPlace(await launchUnloaded(schedule, project, env), runRoot);
    const last = lastStarted(schedule)?.ref;
    const ref = runRef((last && parseRunRef(last).workflow) || schedule.workflow, id);
    const record = new RunRecord(store, ref, Date.now);
    await record.catchUp();
    const { refusal } = await record.submit({ type: "create", launch, timeoutMs: run.timeoutMs });
    if (refusal?.code === "taken") return { ref, created: false };
    if (refusal) throw error;
    await handToService({ runRoot, ref }, launch, env as Variables);
    return { ref, created: true, why: `Its start was put off. ${messageOf(error)}` };
  }
}

/**
 * The launch for a workflow that did not load. Throws if the sandbox's file cannot be read, since
 * the run must never start without its sandbox.
 */
async function launchUnloaded(
  { file, run }: Schedule,
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<Launch> {
  const { args = {}, rehearse, sandbox, timeoutMs: _timeoutMs, remote: _remote, ...flags } = run;
  const { readSandboxFile } = await import("../sandboxing/sandbox-file.ts");
  return {
    ...{ ...flags, ...DETACHED, cwd, args },
    file: resolve(cwd, file),
    rehearse: rehearse && resolve(cwd, rehearse),
    sandbox: sandbox === undefined ? undefined : readSandboxFile(resolve(cwd, sandbox)),
    waking: wakingWith({ node: process.execPath, awf: findAwf(cwd, process.env.PATH) }, env),
  };
}
