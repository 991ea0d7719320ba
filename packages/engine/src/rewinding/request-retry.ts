import { AwfError, type Clock, RunRecord, type Store } from "@awf/core";
import {
  itemsToRetry,
  liveRetryRefusal,
  loadHistory,
  planRewind,
  type RetryRequest,
  type Step,
  type StepIndex,
} from "@awf/core/internal";
import { previewOf, type RewindPreview } from "../previews/rewind.ts";

export interface LiveRetryOrder extends Omit<RetryRequest, "items"> {
  /** The items' keys. The default is the items that have failed. */
  readonly items?: readonly string[];
  readonly dryRun?: boolean;
}

export interface LiveRetry {
  /** Only `requested` has changed anything. */
  readonly outcome: "requested" | "unconfirmed" | "dry-run";
  /** The plan, as the run stood at the time of the request. */
  readonly preview: RewindPreview;
  /** The live attempt cannot retry in place, and will hand over to a new attempt. */
  readonly restarts: boolean;
}

/** Asks a run's live attempt to retry items. Returns nothing if no attempt is live any more. */
export async function requestRetry(
  { store, ref, clock }: { readonly store: Store; readonly ref: string; readonly clock: Clock },
  { items: keys, message, clean, mayRepeat, dryRun }: LiveRetryOrder,
): Promise<LiveRetry | undefined> {
  const loaded = await loadHistory(store, ref);
  const record = new RunRecord(store, ref, () => clock.now(), loaded.state);
  const { steps } = loaded.history;
  record.subscribe((entries) => {
    for (const entry of entries) steps.add(entry);
  });
  // Optimistic: the request is refused if the run has moved on since it was planned, and is then
  // planned again.
  while (!record.state.ending) {
    const { state } = record;
    const chosen = itemsToRetry(steps, keys ?? []);
    const items = chosen.map(({ step, key }) => ({ step: step.id, key }));
    const refused = liveRetryRefusal(state, items);
    if (refused) throw new AwfError(refused.code, refused.error);

    const asked = { how: "retry", items: keys, message, clean } as const;
    const inPlace = chosen.every(({ step }) => isBeforeItsJoin(steps, step));
    const planned = planRewind(steps, state, asked, { inPlace });
    const plan = { preview: previewOf({ state, steps }, asked, planned), restarts: !inPlace };
    if (dryRun) return { outcome: "dry-run", ...plan };
    if (mayRepeat !== "any" && planned.toConfirm.some(({ id }) => !mayRepeat.includes(id)))
      return { outcome: "unconfirmed", ...plan };

    const request = { items, message, clean, mayRepeat, position: state.position };
    const { refusal } = await record.submit({ type: "request-retry", ...request });
    if (!refusal) return { outcome: "requested", ...plan };
    if (refusal.code !== "not-yet") throw new AwfError(refusal.code, refusal.error);
  }
  return undefined;
}

/**
 * Whether the item's `parallel` is still running. A `parallel` records no end, but has returned
 * once all its items have ended.
 */
function isBeforeItsJoin(steps: StepIndex, step: Step): boolean {
  const [list, ...around] = steps.ancestorsOf(step);
  if (step.kind !== "item" || !list || around.some(({ end }) => end !== undefined)) return false;
  return steps.childrenOf(list).some(({ end }) => end === undefined);
}
