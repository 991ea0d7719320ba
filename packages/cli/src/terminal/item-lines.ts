import { failedItemsText } from "@awf/client/internal/figures";
import { canRetry, retryStep } from "@awf/client/internal/next-steps";
import type { Item, RunState } from "@awf/core";
import { headline } from "./quoting.ts";
import { stepLine } from "./step-line.ts";

const MOST_LISTED = 10;

/** Most urgent first. */
export const ITEM_STATUSES: readonly Item["status"][] = [
  "failed",
  "running",
  "waiting",
  "cancelled",
  "done",
];

export function itemCounts(items: readonly Item[]): string {
  return statusCounts(
    items.map(({ status }) => status),
    ITEM_STATUSES,
  );
}

/** Such as `1 failed, 4 done`, in the order of `order`. */
export function statusCounts(statuses: readonly string[], order: readonly string[]): string {
  return order
    .flatMap((status) => {
      const count = statuses.filter((it) => it === status).length;
      return count > 0 ? `${count} ${status}` : [];
    })
    .join(", ");
}

/** Lists the failed items at the end of a run. Empty if no item failed. */
export function failedItemLines(
  items: readonly (Pick<Item, "key" | "error"> & { readonly status: string })[],
): string[] {
  const failed = items.filter(({ status }) => status === "failed");
  if (failed.length === 0) return [];
  const more = failed.length - MOST_LISTED;
  return [
    `! ${failedItemsText(failed.length, items.length)}:`,
    ...failed.slice(0, MOST_LISTED).flatMap(({ key, error }) => headline(`    ${key}: ${error}`)),
    ...(more > 0 ? [`    and ${more} more`] : []),
  ];
}

/**
 * The command that redoes the failed items, if there are any and the run can take it. `place` is
 * the flags with which a command typed in this shell finds the run.
 */
export function retryLines(
  state: RunState,
  items: readonly Item[],
  place: readonly string[],
): string[] {
  if (!canRetry(state) || !items.some(({ status }) => status === "failed")) return [];
  return [stepLine(retryStep(state.ref, place))];
}
