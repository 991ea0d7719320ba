import type { Entry, Item, RunState } from "@awf/core";
import { itemsOf, StepIndex } from "@awf/core/internal";

/** The items of a run, from all its entries. */
export function itemsIn(entries: readonly Entry[], state: RunState): Item[] {
  return itemsOf(StepIndex.of(entries), state);
}
