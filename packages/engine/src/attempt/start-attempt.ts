import {
  type AttemptProcess,
  AwfError,
  type Clock,
  type LaterAttempt,
  type Launch,
  type OnLimit,
  parseRunRef,
  type RecordListener,
  RunRecord,
  runRef,
  type SourceLine,
  type Store,
} from "@awf/core";
import {
  askedOf,
  holdOf,
  laterRefusal,
  loadHistory,
  nameProblem,
  planPendingRetry,
  planRewind,
  RunHistory,
  restartOf,
  type StepIndex,
  shellWords,
} from "@awf/core/internal";
import type { AnyWorkflow } from "@awf/workflow";
import { launchOf, readEvent } from "../events/declared.ts";
import type { EmitTo } from "../events/emit.ts";
import type { AgentHost } from "../hosting/host.ts";
import { realWorkspace } from "../hosting/real-workspace.ts";
import type { Workspace } from "../hosting/workspace.ts";
import { type CheckOut, plainWorktrees } from "../hosting/worktree-host.ts";
import type { ActivityListener, Operator } from "../questions/operator.ts";
import { hasCode } from "../replay/hash.ts";
import type { WayOut } from "../replay/mismatch.ts";
import type { Preview } from "../replay/policy.ts";
import { isHeldForLostWorktree } from "../workspace/worktree-opener.ts";
import type { WorktreeDefaults } from "../workspace/worktree-options.ts";
import { Attempt } from "./attempt.ts";
import type { Probe } from "./probe.ts";
import { SnapshotKeeper } from "./snapshot-keeper.ts";
import { parseArgs } from "./workflow-args.ts";
import { checkWorkflow } from "./workflow-file.ts";

export interface AttemptOptions {
  readonly workflow: AnyWorkflow;
  readonly id: string;
  readonly launch: Omit<Launch, "version" | "events">;
  /** Without this, the run must be new. */
  readonly later?: LaterAttempt;
  /**
   * The caller will start the result's `next` attempt, with a new host and workspace. Without this,
   * an attempt that must end in order to rewind parks, and the run is due to wake at once.
   */
  readonly followsRestarts?: boolean;
  readonly store: Store;
  readonly clock: Clock;
  readonly host: AgentHost;
  /**
   * A workspace for this attempt alone, which closes it. By default, commands and git run for real.
   */
  readonly workspace?: Workspace;
  readonly process?: AttemptProcess;
  /** The run's deadline, from now. A wake keeps the one that the run has. */
  readonly timeoutMs?: number;
  /** The configuration's `onLimit`. An agent's own setting comes first, and then the launch's. */
  readonly onLimit?: OnLimit;
  /**
   * The environment variables that the run had before, and this process lacks. A turn that fails
   * for lack of one holds the run.
   */
  readonly lacking?: readonly string[];
  /**
   * Called with each of this attempt's entries. After a restart, it is called with all of the run's
   * entries.
   */
  readonly onEntries?: RecordListener;
  readonly onActivity?: ActivityListener;
  readonly operator?: Operator;
  readonly emitTo?: EmitTo;
  readonly probe?: Probe;
  /** The configuration's `worktrees`, with `root` made absolute. */
  readonly worktrees?: WorktreeDefaults;
  /** In place of git, for `wf.worktree`. */
  readonly checkOut?: CheckOut;
  /** The workflow's code, which may block the process, starts only once this has resolved. */
  readonly ready?: Promise<unknown>;
  /** Runs the function of each `wf.step` that is not replayed. `id` is the same in every attempt. */
  aroundStep?(id: string, work: () => unknown): Promise<unknown>;
  /** Builds the command that a held run suggests, which must be able to find this run's record. */
  commandFor?(way: WayOut): string;
  /** Finds where in the user's files an error was thrown, for the record of the attempt's end. */
  sourceOf?(error: unknown): readonly SourceLine[];
  /**
   * The workflow's files, each with a stamp. A held run is due to wake once a stamp has changed.
   */
  files?(): Readonly<Record<string, string>>;
}

/** Resolves once the attempt is in the record. Rejects with an `AwfError` when it is refused. */
export function startAttempt(options: AttemptOptions): Promise<Attempt> {
  return start(options);
}

/** With `preview`, the attempt does no work, and `options.store` must be a copy. */
export async function start(options: AttemptOptions, preview?: Preview): Promise<Attempt> {
  const { workflow, id, store, clock, later, process, timeoutMs, onEntries } = options;
  checkWorkflow(workflow);
  const problem = nameProblem("a run id", id);
  if (problem) throw new AwfError("usage", problem);
  const args = await parseArgs(workflow, options.launch.args);

  const ref = runRef(workflow.meta.name, id);
  const restart = restartOf(later);
  // After a restart, `onEntries` gets all of the run's entries, so a snapshot cannot replace them.
  const loaded = later && !restart ? await loadHistory(store, ref) : undefined;
  const record = new RunRecord(store, ref, () => clock.now(), loaded?.state);
  const history = loaded?.history ?? new RunHistory();
  const { steps } = history;
  record.subscribe((entries) => {
    for (const entry of entries) history.add(entry);
  });
  if (restart && onEntries) record.subscribe(onEntries);
  if (restart) await record.catchUp();
  const { start: earlier, startedBy } = record.state;
  const { events = {} } = workflow;
  const started = startedBy && (await readEvent(events, startedBy));

  const byOperator = later !== undefined && (later.how !== "wake" || later.early === true);
  const replacesLostSessions = byOperator && holdOf(record.state)?.code === "session";
  const replacesLostWorktrees = byOperator && isHeldForLostWorktree(holdOf(record.state));
  const asked = askedOf(record.state, later);
  const refused = later && laterRefusal(record.state, later, clock.now());
  const planned = later && !refused ? planRewind(steps, record.state, asked) : undefined;
  const { entries, state, refusal } = await record.submit({
    type: "start-attempt",
    later,
    plan: { after: record.state.attempt, rewind: planned?.rewind },
    launch: launchOf(workflow, options.launch),
    deadline: timeoutMs === undefined ? undefined : clock.now() + timeoutMs,
    process,
  });
  if (refusal) throw new AwfError(refusal.code, refusal.error);
  if (onEntries && !restart) {
    onEntries(entries, state);
    record.subscribe(onEntries);
  }
  await carryOutRetries(record, steps);
  const snapshots = new SnapshotKeeper(store, loaded?.snapshot);
  record.subscribe((added, now) => snapshots.onEntries(added, now));

  return new Attempt({
    ...options,
    ...{ record, history, steps, snapshots, events },
    workspace: workspaceOf(options),
    preview,
    replacesLostSessions,
    replacesLostWorktrees,
    continued: restart?.continued ?? (asked !== undefined && planned?.items.length === 0),
    keepsRewording: workflow.onChange === "keep",
    commandFor: options.commandFor ?? ((way) => plainCommand(way, state.ref, options.launch.file)),
    stillHas: (code) => hasCode(workflow.run, code),
    runId: id,
    cwd: options.launch.cwd,
    started: typeof started === "object" ? started : undefined,
    // A restart stays in the same process, whose last attempt has already ended everything that it
    // started.
    earlierProcess: restart ? undefined : earlier?.process,
    code: (wf) => workflow.run(wf, args),
  });
}

/**
 * Carries out the pending retries one at a time, because each is planned on the steps that the
 * previous one has left.
 */
async function carryOutRetries(record: RunRecord, steps: StepIndex): Promise<void> {
  const { attempt } = record.state;
  for (let retry = record.state.retries?.[0]; retry; retry = record.state.retries?.[0]) {
    const rewind = planPendingRetry(steps, record.state, retry);
    const { refusal } = await record.submit({ type: "rewound", attempt, ...rewind });
    if (refusal) throw new AwfError(refusal.code, refusal.error);
  }
}

function workspaceOf({ workspace: given, checkOut, process }: AttemptOptions): Workspace {
  const workspace = given ?? realWorkspace({ token: process?.token });
  return checkOut ? { ...workspace, worktrees: plainWorktrees(checkOut) } : workspace;
}

function plainCommand(way: WayOut, ref: string, file: string): string {
  if (way.how !== "continue") return way.how === "tick" ? "awf tick" : `awf upgrade ${ref}`;
  const from = way.fromStage === undefined ? "" : ` --from-stage ${way.fromStage}`;
  return `awf run ${shellWords([file])} --id ${parseRunRef(ref).id} --continue${way.redo ? " --redo" : from}`;
}
