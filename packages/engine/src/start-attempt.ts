import {
  type AttemptProcess,
  AwfError,
  type Clock,
  History,
  type Launch,
  nameProblem,
  type RecordListener,
  RunRecord,
  runRef,
  type Store,
} from "@awf/core";
import type { Workflow, WorkflowContext } from "@awf/workflow";
import { Attempt } from "./attempt.ts";
import type { AgentHost } from "./hosting/host.ts";
import { Journal } from "./journal.ts";
import type { ActivityListener, Operator } from "./operator.ts";
import { checkWorkflow, parseArgs } from "./workflow-file.ts";
import type { CheckOut } from "./worktrees.ts";

export interface AttemptOptions {
  readonly workflow: Workflow;
  readonly id: string;
  readonly launch: Omit<Launch, "version">;
  readonly store: Store;
  readonly clock: Clock;
  readonly host: AgentHost;
  readonly process?: AttemptProcess;
  /** The run's deadline, from now. */
  readonly timeoutMs?: number;
  /** Hears of this attempt's entries, from its first on. */
  readonly onEntries?: RecordListener;
  readonly onActivity?: ActivityListener;
  readonly operator?: Operator;
  /** In place of git, for `wf.worktree`. */
  readonly checkOut?: CheckOut;
}

/** Resolves once the attempt is in the record. Rejects with an `AwfError` when it is refused. */
export async function startAttempt(options: AttemptOptions): Promise<Attempt> {
  const {
    workflow,
    id,
    store,
    clock,
    host,
    process,
    timeoutMs,
    onEntries,
    onActivity,
    operator,
    checkOut,
  } = options;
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
  const { entries, state, refusal } = await record.submit({
    type: "start-attempt",
    launch: { ...options.launch, version: workflow.meta.version },
    deadline: timeoutMs === undefined ? undefined : clock.now() + timeoutMs,
    process,
  });
  if (refusal) throw new AwfError(refusal.code, refusal.error);
  if (onEntries) {
    onEntries(entries, state);
    record.subscribe(onEntries);
  }

  const { cwd } = options.launch;
  const code = (wf: WorkflowContext): unknown => workflow.run(wf, args);
  return new Attempt({
    runId: id,
    cwd,
    record,
    history,
    journal,
    store,
    clock,
    host,
    code,
    onActivity,
    operator,
    checkOut,
  });
}
