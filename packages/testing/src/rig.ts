import { type Entry, type Json, parseDuration, RunRecord, runRef, type Store } from "@awf/core";
import { type AgentHost, type Attempt, type CheckOut, startAttempt } from "@awf/engine";
import type { Workflow } from "@awf/workflow";
import { drive } from "./drive.ts";
import { playParticipant } from "./participant-scripts.ts";
import { RealWork } from "./real-work.ts";
import { ScriptedHost } from "./scripts/scripted-host.ts";
import { describeStall } from "./stall.ts";
import type { TestOptions } from "./test-options.ts";
import type { Finished } from "./test-run.ts";
import { ScriptedUser } from "./user-script.ts";
import type { VirtualClock } from "./virtual-clock.ts";

/** What a test's attempts run on. */
export interface Rig {
  readonly cwd: string;
  readonly store: Store;
  readonly clock: VirtualClock;
  readonly checkOut?: CheckOut;
  /** Puts something between the engine and the scripts. */
  observe?(host: AgentHost): AgentHost;
  /** The code waits on nothing but promises and this clock, so time need never wait for it. */
  readonly purelyVirtual?: boolean;
}

/** About 5,000 turns: beyond any test, and reached within a test runner's usual five seconds. */
const MOST_ENTRIES = 25_000;

/** One attempt, to its end. Rejects when a script is at fault or the run cannot end. */
export function runOn(
  rig: Rig,
  workflow: Workflow,
  options: TestOptions<unknown>,
): Promise<Finished> {
  const realWork = new RealWork();
  return realWork.watch(() => runAttempt(rig, realWork, workflow, options));
}

async function runAttempt(
  { cwd, store, clock, checkOut, observe, purelyVirtual }: Rig,
  realWork: RealWork,
  workflow: Workflow,
  options: TestOptions<unknown>,
): Promise<Finished> {
  const { id = "test", args = {}, timeout, participants: scripts = {} } = options;
  const ref = runRef(workflow.meta.name, id);
  const entries: Entry[] = [];
  let attempt: Attempt | undefined;
  let fault: Error | undefined;
  const onFault = (error: Error): void => {
    fault ??= error;
    attempt?.cancel(error.message);
  };

  const host = new ScriptedHost(options, clock, onFault);
  const user = options.user && new ScriptedUser(options.user, host.running, onFault);
  const record = new RunRecord(store, ref, () => clock.now());
  const holding = { scripts, record, clock, running: host.running, onFault };
  const started = await startAttempt({
    workflow,
    id,
    launch: { file: "", cwd, args: args as Json },
    store,
    clock,
    host: observe?.(host) ?? host,
    operator: user,
    checkOut,
    timeoutMs: timeout === undefined ? undefined : parseDuration(timeout, "`timeout`"),
    onEntries(added) {
      entries.push(...added);
      for (const entry of added) void playParticipant(holding, entry);
      if (entries.length > MOST_ENTRIES && !fault) onFault(endlessLoop(host));
    },
  });
  attempt = started;

  const inCode = (): boolean => !purelyVirtual && (started.inCode || host.running.inCode);
  await drive({
    clock,
    realWork,
    ended: started.ended,
    inCode,
    progress: () => entries.length,
    onStuck(how) {
      if (fault) throw fault;
      onFault(
        how === "loop"
          ? endlessLoop(host)
          : new Error(describeStall(started.record.state, inCode())),
      );
    },
  });
  if (fault) throw fault;

  const result = await started.ended;
  const { ending } = result;
  const leftOver = [...host.leftOver(), ...(user?.leftOver() ?? [])];
  if (leftOver.length > 0) {
    const why = "reason" in ending ? `: ${ending.reason}` : ".";
    const message = [...leftOver, `The run ended ${ending.outcome}${why}`].join("\n");
    throw new Error(message, { cause: result.error });
  }
  return { ...result, ref, cwd, entries, turns: host.turns };
}

function endlessLoop({ turns }: ScriptedHost): Error {
  const last = turns.at(-1);
  const where = last ? `${last.agent}, turn ${last.n}: ` : "";
  return new Error(`${where}this looks like an endless loop.`);
}
