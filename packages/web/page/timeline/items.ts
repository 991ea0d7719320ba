import type { Entry } from "@awf/client";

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
    // A step's id starts with the branch of each item around it, which ends with `[slot]/`.
    const item = keysByBranch.get(task.step.slice(0, task.step.indexOf("]/") + 2));
    items.set(agent, items.has(agent) && items.get(agent) !== item ? undefined : item);
  }
  return items;
}
