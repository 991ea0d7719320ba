import {
  apply,
  type Clock,
  type Entry,
  initialState,
  type LaterAttempt,
  type RunState,
  runRef,
  type Store,
} from "@awf/core";
import { describeStep, isFinishedWork, parseStepId, StepIndex } from "@awf/core/internal";
import type { AnyWorkflow } from "@awf/workflow";
import type { Attempt } from "../attempt/attempt.ts";
import { type AttemptOptions, start } from "../attempt/start-attempt.ts";
import type { Preview } from "../replay/policy.ts";
import { idleHost } from "./idle-host.ts";
import { idleWorkspace } from "./idle-workspace.ts";
import { scratchStore } from "./scratch-record.ts";

export interface PreviewOptions {
  readonly workflow: AnyWorkflow;
  readonly id: string;
  readonly launch: AttemptOptions["launch"];
  readonly store: Store;
  readonly clock: Clock;
  /** Called with each attempt that replays a copy of the record. */
  onAttempt?(attempt: Attempt): void;
}

export interface ListedStep {
  readonly id: string;
  readonly kind: string;
  readonly description: string;
  /**
   * Whether the step is finished work that was paid for, took a person's time or had a side effect.
   */
  readonly finished: boolean;
}

export interface RecordRead {
  readonly entries: readonly Entry[];
  readonly state: RunState;
  readonly steps: StepIndex;
}

export interface ReplayedCopy extends Preview {
  /** What the attempt wrote to the copy. */
  readonly written: readonly Entry[];
}

export async function readRecord({
  workflow,
  id,
  store,
}: Pick<PreviewOptions, "workflow" | "id" | "store">): Promise<RecordRead> {
  const ref = runRef(workflow.meta.name, id);
  const entries = await store.read(ref, 0);
  return { entries, state: entries.reduce(apply, initialState(ref)), steps: StepIndex.of(entries) };
}

/**
 * Runs an attempt on a copy of `entries`, up to the end of the record. This is the engine's own
 * replay, so it finds what a real attempt would. Only the code outside steps runs.
 */
export async function replayCopy(
  { workflow, id, launch, clock, onAttempt }: PreviewOptions,
  { entries, state }: Pick<RecordRead, "entries" | "state">,
  later: LaterAttempt,
  exploring = false,
): Promise<ReplayedCopy> {
  const copy = [...entries];
  const preview: Preview = { exploring, asked: [], added: [], unstarted: [], moved: [] };
  const attempt = await start(
    {
      workflow,
      id,
      later,
      clock,
      launch: { ...launch, budget: undefined, park: true },
      store: scratchStore(copy),
      host: idleHost(state),
      workspace: idleWorkspace(),
    },
    preview,
  );
  onAttempt?.(attempt);
  await attempt.ended;
  return { ...preview, written: copy.slice(entries.length) };
}

export function listSteps(steps: StepIndex, ids: Iterable<string>): ListedStep[] {
  return [...new Set(ids)].map((id) => {
    const step = steps.get(id);
    const { kind } = step ?? parseStepId(id);
    const finished = step !== undefined && isFinishedWork(step);
    return { id, kind, description: describeStep(steps, id), finished };
  });
}
