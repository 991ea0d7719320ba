import { awfHome, inCheckout, isDue, openRecord } from "@awf/client/coordinator";
import { AwfError, messageOf, parseRunRef, RunRecord, type RunState } from "@awf/core";
import { loadConfig, type Settings } from "../loading/load-config.ts";
import { runUnattended } from "../running/unattended.ts";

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

function attempt(
  runRoot: string,
  { ref, attempt: after, start }: RunState,
  settings: Promise<Settings>,
  { worker, token }: Parent,
): Promise<number> {
  if (!start) throw new AwfError("no-run", `There is no run ${ref}.`);
  const launch =
    worker === undefined
      ? start.launch
      : { ...inCheckout(start.launch, process.cwd()), remote: { worker } };
  const { workflow: name, id } = parseRunRef(ref);
  const later = { how: "wake", after } as const;
  return runUnattended({ name, id, launch, later, runRoot, token }, settings);
}
