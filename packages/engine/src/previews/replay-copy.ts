import type { Clock, Entry, LaterAttempt, Store } from "@awf/core";
import type { AnyWorkflow } from "@awf/workflow";
import type { Attempt } from "../attempt/attempt.ts";
import { type AttemptOptions, start } from "../attempt/start-attempt.ts";
import type { Preview } from "../replay/policy.ts";
import { idleHost } from "./idle-host.ts";
import { idleWorkspace } from "./idle-workspace.ts";
import type { RecordRead } from "./read-record.ts";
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

export interface ReplayedCopy extends Preview {
  /** What the attempt wrote to the copy. */
  readonly written: readonly Entry[];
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
