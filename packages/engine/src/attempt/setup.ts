import type { AttemptProcess, Clock, OnLimit, RunRecord, SourceLine, Store } from "@awf/core";
import type { RunHistory, StepIndex } from "@awf/core/internal";
import type { AnyEventSchemas, WorkflowContext } from "@awf/workflow";
import type { EmitTo } from "../events/emit.ts";
import type { AgentHost } from "../hosting/host.ts";
import type { Workspace } from "../hosting/workspace.ts";
import type { ActivityListener, Operator } from "../questions/operator.ts";
import type { WayOut } from "../replay/mismatch.ts";
import type { Preview } from "../replay/policy.ts";
import type { RunFacts } from "../wf/context.ts";
import type { AroundStep } from "../wf/step.ts";
import type { WorktreeDefaults } from "../workspace/worktree-options.ts";
import type { Probe } from "./probe.ts";
import type { SnapshotKeeper } from "./snapshot-keeper.ts";

/** Everything that one attempt is built from. `startAttempt` prepares it. */
export interface AttemptSetup extends RunFacts {
  readonly history: RunHistory;
  readonly snapshots: Pick<SnapshotKeeper, "settled">;
  readonly events: AnyEventSchemas;
  readonly emitTo?: EmitTo;
  readonly operator?: Operator;
  readonly onActivity?: ActivityListener;
  /** The record, which already has this attempt's start. */
  readonly record: RunRecord;
  readonly steps: StepIndex;
  /** The operator asked for this attempt with `--continue`. */
  readonly continued: boolean;
  readonly followsRestarts?: boolean;
  readonly keepsRewording: boolean;
  readonly replacesLostSessions: boolean;
  readonly replacesLostWorktrees: boolean;
  readonly onLimit?: OnLimit;
  readonly lacking?: readonly string[];
  readonly preview?: Preview;
  readonly probe?: Probe;
  readonly store: Store;
  readonly clock: Clock;
  readonly host: AgentHost;
  readonly workspace: Workspace;
  readonly worktrees?: WorktreeDefaults;
  readonly aroundStep?: AroundStep;
  readonly ready?: Promise<unknown>;
  /** The process of the previous attempt. */
  readonly earlierProcess?: AttemptProcess;
  code(wf: WorkflowContext): unknown;
  stillHas(code: string): boolean;
  commandFor(way: WayOut): string;
  sourceOf?(error: unknown): readonly SourceLine[];
  files?(): Readonly<Record<string, string>>;
}
