import { awfHome, isDue } from "@awf/client/coordinator";
import { AwfError, messageOf, parseRunRef, RunRecord, type RunState } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { loadConfig } from "../loading/load-config.ts";
import { conclude, exitCodeFor } from "../running/conclude.ts";
import { hostAttempt } from "../running/host-attempt.ts";
import { plainView } from "../running/progress-view.ts";
import { admitWorkflow } from "../running/workflow-process.ts";
import { localTime } from "../terminal/local-time.ts";
import { stderr } from "../terminal/output.ts";

/** `awf --wake <run root> <ref> <latest attempt>`: the process that a waker starts. */
export async function woken([runRoot, ref, latest]: readonly string[]): Promise<number> {
  const after = Number(latest);
  if (runRoot === undefined || ref === undefined || !Number.isInteger(after))
    throw new AwfError("usage", "--wake is awf's own. Wake the runs that are due with `awf tick`.");
  const store = await openStore(runRoot);
  const record = new RunRecord(store, ref, Date.now);
  const stillWaits = async () => {
    await record.catchUp();
    return record.state.attempt === after && isDue(record.state);
  };
  try {
    return (await stillWaits()) ? await attempt(runRoot, record.state) : 0;
  } catch (error) {
    // Another waker's process has the run, or it was cancelled.
    if (!(await stillWaits()) && (error as AwfError).code === "taken") return 0;
    await record.submit({ type: "fail-wake", of: after, reason: messageOf(error) });
    throw error;
  } finally {
    await store.close();
  }
}

async function attempt(runRoot: string, { ref, attempt: after, start }: RunState): Promise<number> {
  if (!start) throw new AwfError("no-run", `There is no run ${ref}.`);
  const { launch } = start;
  const loading = { base: launch.cwd, home: awfHome() };
  stderr.lines([`[${localTime(Date.now())}]`]);

  const { workflow, events } = await admitWorkflow(launch.file, loading);
  const { workflow: name, id } = parseRunRef(ref);
  if (workflow.meta.name !== name)
    throw new AwfError("usage", `${launch.file} now holds ${workflow.meta.name}, not ${name}.`);
  const settings = await loadConfig(launch.cwd, loading);
  const later = { how: "wake", after } as const;
  const plan = { ...loading, workflow, id, launch, later, settings, runRoot };
  const place = ["--run-root", runRoot];
  const ended = await hostAttempt(plan, plainView(place), events);
  await conclude(plan, ended, { json: false, place, flags: place });
  return exitCodeFor(ended.ending, events.interruptedBy);
}
