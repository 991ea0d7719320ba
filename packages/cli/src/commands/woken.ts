import { awfHome, inCheckout, isDue, openRecord } from "@awf/client/coordinator";
import { AwfError, messageOf, parseRunRef, RunRecord, type RunState } from "@awf/core";
import { loadConfig, type Settings } from "../loading/load-config.ts";
import { conclude, exitCodeFor } from "../running/conclude.ts";
import { hostAttempt } from "../running/host-attempt.ts";
import { plainView } from "../running/progress-view.ts";
import { admitWorkflow } from "../running/workflow-process.ts";
import { localTime } from "../terminal/local-time.ts";
import { stderr } from "../terminal/output.ts";

/** The worker that started this process, and the token of the lease that it holds for it. */
interface Parent {
  readonly worker?: string;
  readonly token?: string;
}

/** `awf --wake <run root> <ref> <latest attempt> [<worker> <token>]`: what a waker starts. */
export async function woken(words: readonly string[]): Promise<number> {
  const [runRoot, ref, latest, worker, token] = words;
  const after = Number(latest);
  if (runRoot === undefined || ref === undefined || !Number.isInteger(after))
    throw new AwfError("usage", "--wake is awf's own. Wake the runs that are due with `awf tick`.");
  if (worker !== undefined) endWithWorker();
  // The configuration says where the record is. One that fails here fails again below, on the record.
  const cwd = process.cwd();
  const loading = loadConfig(cwd, { base: cwd, home: awfHome() });
  await loading.catch(() => undefined);
  const store = await openRecord(runRoot);
  const record = new RunRecord(store, ref, Date.now);
  const stillWaits = async () => {
    await record.catchUp();
    return record.state.attempt === after && isDue(record.state);
  };
  try {
    return (await stillWaits())
      ? await attempt(runRoot, record.state, loading, { worker, token })
      : 0;
  } catch (error) {
    // Another waker's process has the run, or it was cancelled.
    if (!(await stillWaits()) && (error as AwfError).code === "taken") return 0;
    await record.submit({ type: "fail-wake", of: after, reason: messageOf(error) });
    throw error;
  } finally {
    await store.close();
  }
}

/** Its lease goes with the worker, so it stops at once, as if the machine had died. */
function endWithWorker(): void {
  const die = () => process.kill(process.pid, "SIGKILL");
  if (process.connected) process.on("disconnect", die);
  else die();
}

async function attempt(
  runRoot: string,
  { ref, attempt: after, start }: RunState,
  configuring: Promise<Settings>,
  { worker, token }: Parent,
): Promise<number> {
  if (!start) throw new AwfError("no-run", `There is no run ${ref}.`);
  const launch =
    worker === undefined
      ? start.launch
      : { ...inCheckout(start.launch, process.cwd()), remote: { worker } };
  const loading = { base: launch.cwd, home: awfHome() };
  stderr.lines([`[${localTime(Date.now())}]`]);

  const { workflow, events } = await admitWorkflow(launch.file, loading);
  const { workflow: name, id } = parseRunRef(ref);
  if (workflow.meta.name !== name)
    throw new AwfError("usage", `${launch.file} now holds ${workflow.meta.name}, not ${name}.`);
  const settings = await configuring;
  const later = { how: "wake", after } as const;
  const plan = { ...loading, workflow, id, launch, later, settings, runRoot, token };
  const place = ["--run-root", runRoot];
  const ended = await hostAttempt(plan, plainView(place), events);
  await conclude(plan, ended, { json: false, place, flags: place });
  return exitCodeFor(ended.ending, events.interruptedBy);
}
