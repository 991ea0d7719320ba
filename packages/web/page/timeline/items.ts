import type { Entry } from "@awf/client";
import { itemsAround } from "@awf/client/internal/wording";

/**
 * Maps each agent to the key of the item that it works for: the outermost, if items are nested. An
 * agent with tasks in several items, or outside any item, maps to `undefined`.
 */
export function itemsByAgent(entries: readonly Entry[]): Map<string, string | undefined> {
  const keysByBranch = new Map<string, string>();
  const items = new Map<string, string | undefined>();
  for (const entry of entries) {
    if (entry.type === "item-started") keysByBranch.set(entry.branch, entry.key);
    if (entry.type !== "operation-started" || !entry.task) continue;
    const { agent, task } = entry;
    const item = keysByBranch.get(itemsAround(task.step)[0] ?? "");
    items.set(agent, items.has(agent) && items.get(agent) !== item ? undefined : item);
  }
  return items;
}
