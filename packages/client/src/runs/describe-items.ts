import type { Entry, Item } from "@awf/core";
import { isLandingEntry, itemsOf, listItems } from "@awf/core/internal";
import type { ItemWork, KnownSizes } from "../diffs/item-sizes.ts";
import type { FoldedRun } from "../diffs/read-diffs.ts";
import { anyShell, canRetry, diffStep, type NextStep, retryStep } from "../next-steps/index.ts";
import type { RecordHandle } from "../record/record.ts";
import { type CheckRun, itemAround } from "../turns/turn-history.ts";

export interface ItemDescription extends Item, ItemWork {
  /** The latest try of a check in it: of an agent's result, or of a landing. */
  readonly check?: CheckRun;
  /** The branch that its work has landed on, if that is not its own. */
  readonly onto?: string;
  readonly next: readonly NextStep[];
}

export async function describeItems(
  record: RecordHandle,
  run: FoldedRun,
  known: KnownSizes,
): Promise<ItemDescription[]> {
  const { state, steps, entries } = run;
  const items = itemsOf(steps, state);
  if (items.length === 0) return [];
  const keys = new Map(listItems(steps).map(({ step, key }) => [step.id, key]));
  const { checks, landings } = verdictsOf(entries, keys);
  const work = await workOf(record, run, [...keys.values()], known);
  const { place } = anyShell(record);

  return items.map((item) => {
    const { key, status } = item;
    const { branch, diff } = work.get(key) ?? {};
    const onto = landings.get(key);
    const next = [
      ...(status === "failed" && canRetry(state) ? [retryStep(state.ref, place, key)] : []),
      ...(diff?.files ? [diffStep(state.ref, place, key)] : []),
    ];
    const landed = onto === branch ? undefined : onto;
    return { ...item, branch, diff, check: checks.get(key), onto: landed, next };
  });
}

/** Git's code is loaded only for a run that has a worktree. */
async function workOf(
  record: RecordHandle,
  run: FoldedRun,
  keys: readonly string[],
  known: KnownSizes,
): Promise<ReadonlyMap<string, ItemWork>> {
  if (run.state.worktrees.size === 0) return new Map();
  const { workOfItems } = await import("../diffs/item-sizes.ts");
  return workOfItems(record, run, keys, known);
}

/** By item: its latest check, and the branch of its latest landing if that succeeded. */
function verdictsOf(entries: readonly Entry[], keys: ReadonlyMap<string, string>) {
  const checks = new Map<string | undefined, CheckRun>();
  const landings = new Map<string | undefined, string | undefined>();
  const itemOfAgent = new Map<string, string | undefined>();
  for (const entry of entries) {
    if (entry.type === "operation-started" && entry.task)
      itemOfAgent.set(entry.agent, itemAround(keys, entry.task.step));
    if (entry.type === "check-ended") {
      const { command, result, output } = entry;
      checks.set(itemOfAgent.get(entry.agent), { command, result, output });
    }
    if (!isLandingEntry(entry)) continue;
    const item = itemAround(keys, entry.step);
    if (entry.type === "landing-ended") landings.set(item, entry.landed ? entry.onto : undefined);
    if (entry.type === "landing-judged" && entry.command !== undefined) {
      const { command, ok, output } = entry;
      checks.set(item, { command, result: ok ? "passed" : "failed", output });
    }
  }
  return { checks, landings };
}
