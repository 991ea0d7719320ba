import { type Duration, type Entry, type Json, parseDuration, RunRecord, runRef } from "@awf/core";
import { type Attempt, checkOptions, checkWorkflow, startAttempt } from "@awf/engine";
import type { InputOf, Schema, Workflow } from "@awf/workflow";
import { drive } from "./drive.ts";
import { MemoryStore } from "./memory-store.ts";
import { type ParticipantScripts, playParticipant } from "./participant-scripts.ts";
import type { Scripts } from "./scripts/entries.ts";
import { ScriptedHost } from "./scripts/scripted-host.ts";
import { describeStall } from "./stall.ts";
import { testFolder } from "./test-folder.ts";
import { type TestRun, testRun } from "./test-run.ts";
import { VirtualClock } from "./virtual-clock.ts";

export interface TestOptions<Args> extends Scripts {
  readonly args?: Args;
  /** `"test"` by default. */
  readonly id?: string;
  /** A participant with no script never answers. */
  readonly participants?: ParticipantScripts;
  /** Path to content, laid out in a temporary folder that becomes `wf.cwd`. */
  readonly files?: Readonly<Record<string, string>>;
  /** A folder of your own, in place of the temporary one. */
  readonly cwd?: string;
  /** The run's deadline. */
  readonly timeout?: Duration;
}

const OPTIONS = ["args", "id", "agents", "messages", "participants", "files", "cwd", "timeout"];

/** About 5,000 turns: beyond any test, and reached within a test runner's usual five seconds. */
const MOST_ENTRIES = 25_000;

/**
 * Runs the real engine on an in-memory record and a virtual clock, with scripts for agents.
 * Rejects when a script is at fault or the run cannot end; any ending of the workflow resolves.
 */
export async function testWorkflow<Args extends Schema, Value>(
  workflow: Workflow<Args, Value>,
  options: TestOptions<InputOf<Args>> = {},
): Promise<TestRun<Value>> {
  checkOptions("testWorkflow", options, OPTIONS);
  checkWorkflow(workflow);
  const folder = testFolder(options.cwd, options.files);
  try {
    return await runIn(folder.path, workflow, options);
  } finally {
    folder.leave();
  }
}

async function runIn<Value>(
  cwd: string,
  workflow: Workflow,
  options: TestOptions<unknown>,
): Promise<TestRun<Value>> {
  const { id = "test", args = {}, timeout, participants: scripts = {} } = options;
  const ref = runRef(workflow.meta.name, id);
  const clock = new VirtualClock(Date.now());
  const store = new MemoryStore();
  const entries: Entry[] = [];
  let attempt: Attempt | undefined;
  let fault: Error | undefined;
  const onFault = (error: Error): void => {
    fault ??= error;
    attempt?.cancel(error.message);
  };

  const host = new ScriptedHost(options, clock, onFault);
  const record = new RunRecord(store, ref, () => clock.now());
  const holding = { scripts, record, clock, running: host.running, onFault };
  const started = await startAttempt({
    workflow,
    id,
    launch: { file: "", cwd, args: args as Json },
    store,
    clock,
    host,
    timeoutMs: timeout === undefined ? undefined : parseDuration(timeout, "`timeout`"),
    onEntries(added) {
      entries.push(...added);
      for (const entry of added) void playParticipant(holding, entry);
      if (entries.length > MOST_ENTRIES && !fault) onFault(endlessLoop(host));
    },
  });
  attempt = started;

  const inCode = (): boolean => started.inCode || host.running.inCode;
  await drive({
    clock,
    ended: started.ended,
    inCode,
    progress: () => entries.length,
    onStall() {
      if (fault) throw fault;
      onFault(new Error(describeStall(started.record.state, inCode())));
    },
  });
  if (fault) throw fault;

  const result = await started.ended;
  const { ending } = result;
  const leftOver = host.leftOver();
  if (leftOver.length > 0) {
    const why = "reason" in ending ? `: ${ending.reason}` : ".";
    const message = [...leftOver, `The run ended ${ending.outcome}${why}`].join("\n");
    throw new Error(message, { cause: result.error });
  }
  return testRun({ ...result, ref, cwd, entries, turns: host.turns });
}

function endlessLoop({ turns }: ScriptedHost): Error {
  const last = turns.at(-1);
  const where = last ? `${last.agent}, turn ${last.n}: ` : "";
  return new Error(`${where}this looks like an endless loop, at ${MOST_ENTRIES} record entries.`);
}
