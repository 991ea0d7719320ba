import {
  type AttemptProcess,
  AwfError,
  type Clock,
  History,
  type LaterAttempt,
  type Launch,
  nameProblem,
  type RecordListener,
  RunRecord,
  runRef,
  type Store,
} from "@awf/core";
import type { Workflow } from "@awf/workflow";
import { Attempt } from "./attempt.ts";
import { launchOf, readEvent } from "./events/declared.ts";
import type { EmitTo } from "./events/emit.ts";
import type { AgentHost } from "./hosting/host.ts";
import type { ActivityListener, Operator } from "./operator.ts";
import { Journal } from "./replay/journal.ts";
import { checkWorkflow, parseArgs } from "./workflow-file.ts";
import type { CheckOut } from "./worktrees.ts";

export interface AttemptOptions {
  readonly workflow: Workflow;
  readonly id: string;
  readonly launch: Omit<Launch, "version" | "events">;
  /** Left out, the run must be new. */
  readonly later?: LaterAttempt;
  readonly store: Store;
  readonly clock: Clock;
  readonly host: AgentHost;
  readonly process?: AttemptProcess;
  /** The run's deadline, from now. A wake keeps the one that the run has. */
  readonly timeoutMs?: number;
  /** Hears of this attempt's entries, from its first to its last. */
  readonly onEntries?: RecordListener;
  readonly onActivity?: ActivityListener;
  readonly operator?: Operator;
  readonly emitTo?: EmitTo;
  /** In place of git, for `wf.worktree`. */
  readonly checkOut?: CheckOut;
}

/** Resolves once the attempt is in the record. Rejects with an `AwfError` when it is refused. */
export async function startAttempt(options: AttemptOptions): Promise<Attempt> {
  const { workflow, id, store, clock, later, process, timeoutMs, onEntries } = options;
  checkWorkflow(workflow);
  const problem = nameProblem("a run id", id);
  if (problem) throw new AwfError("usage", problem);
  const args = await parseArgs(workflow, options.launch.args);

  const record = new RunRecord(store, runRef(workflow.meta.name, id), () => clock.now());
  const history = new History();
  const journal = new Journal();
  record.subscribe((entries) => {
    for (const entry of entries) {
      history.add(entry);
      journal.add(entry);
    }
  });
  if (later) await record.catchUp();
  const { start, startedBy } = record.state;
  const { events = {} } = workflow;
  const started = startedBy && (await readEvent(events, startedBy));

  const { entries, state, refusal } = await record.submit({
    type: "start-attempt",
    later,
    launch: launchOf(workflow, options.launch),
    deadline: timeoutMs === undefined ? undefined : clock.now() + timeoutMs,
    process,
  });
  if (refusal) throw new AwfError(refusal.code, refusal.error);
  if (onEntries) {
    onEntries(entries, state);
    record.subscribe(onEntries);
  }

  return new Attempt({
    ...options,
    ...{ record, history, journal, events },
    runId: id,
    cwd: options.launch.cwd,
    started: typeof started === "object" ? started : undefined,
    earlierProcess: start?.process,
    code: (wf) => workflow.run(wf, args),
  });
}
