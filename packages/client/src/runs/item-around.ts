import { itemsAround, listItems, type StepIndex } from "@awf/core/internal";

/** Each item's key, by the id of its step. */
export function itemKeys(steps: StepIndex): Map<string, string> {
  return new Map(listItems(steps).map(({ step, key }) => [step.id, key]));
}

/** What `items` holds for the innermost item around `step`. Its keys are the items' step ids. */
export function itemAround(items: ReadonlyMap<string, string>, step = ""): string | undefined {
  return itemsAround(step)
    .map((id) => items.get(id))
    .findLast((found) => found !== undefined);
}
