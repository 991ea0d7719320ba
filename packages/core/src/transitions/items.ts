import type { Entry } from "../entries.ts";
import type { FailedItem, RunState } from "../state.ts";
import { formatStepId, isReplayed, isWithin, passPath } from "../steps/step-id.ts";

/**
 * Keeps `failedItems` consistent with the `StepIndex`, so that a run's summary can name them
 * without reading the history. An item is removed when it succeeds, or when its step stops
 * counting.
 */
export function withFailedItems(state: RunState, entry: Entry): RunState {
  const { failedItems = [] } = state;
  if (entry.type === "item-ended" && !entry.ok && !entry.cancelled) {
    const { branch, key, error } = entry;
    const others = failedItems.filter((item) => item.branch !== branch);
    const failed = { branch, key, error: error?.message ?? "it threw" };
    return { ...state, failedItems: [...others, failed] };
  }
  const clears = failedItems.length > 0 && clearedBy(entry);
  return clears ? { ...state, failedItems: failedItems.filter((item) => !clears(item)) } : state;
}

function clearedBy(entry: Entry): ((item: FailedItem) => boolean) | undefined {
  switch (entry.type) {
    case "item-ended":
      return ({ branch }) => branch === entry.branch;
    case "rewound": {
      const gone = new Set([...entry.steps, ...(entry.reopened ?? [])]);
      return ({ branch }) => gone.has(branch);
    }
    case "items-listed": {
      const listed = entry.items.map(({ slot }) =>
        formatStepId({ branch: entry.step, kind: "item", count: slot }),
      );
      return ({ branch }) =>
        isWithin(branch, entry.step) && !listed.some((id) => isWithin(branch, id));
    }
    case "batch-acknowledged":
      return ({ branch }) => isWithin(branch, passPath(entry.batch));
    case "attempt-started":
      return ({ branch }) => !isReplayed(branch);
    default:
      return undefined;
  }
}
