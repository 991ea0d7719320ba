import { unconfirmed } from "../assumptions/queries.ts";
import { isAwaiting } from "../queries/messages.ts";
import { isOpen } from "../queries/run.ts";
import type { RunState } from "../state.ts";
import { NO_USAGE, type Usage } from "../values/usage.ts";
import { isWait, type Step, type StepOf } from "./step.ts";
import { formatStepId } from "./step-id.ts";
import type { StepIndex } from "./step-index.ts";
import type { StepTree } from "./step-tree.ts";

/** One item of a `wf.parallel`. */
export interface Item {
  /**
   * The item's key, or its text, or else its index. The key of an enclosing item or call comes
   * first, followed by a slash.
   */
  readonly key: string;
  /** A `waiting` item waits for a person, an event or a time, or has not started yet. */
  readonly status: "running" | "waiting" | "done" | "failed" | "cancelled";
  /** The message of the error that the item threw. */
  readonly error?: string;
  /** The usage of all the item's turns and compactions, in every try. */
  readonly usage: Usage;
}

export interface KeyedItem {
  readonly step: StepOf<"item">;
  readonly key: string;
  /** The item's index in the list that the code gave. */
  readonly index: number;
}

/** The items of every `parallel` that counts, in order of the calls and then of each list. */
export function listItems(steps: StepTree): KeyedItem[] {
  const keys = new Map<Step, string>();
  const depth = (step: Step): number => steps.ancestorsOf(step).length;
  const parallels = steps.all().filter((step) => step.kind === "parallel");
  const lists = new Map<Step, KeyedItem[]>();
  for (const parallel of [...parallels].sort((a, b) => depth(a) - depth(b))) {
    const ancestors = steps.ancestorsOf(parallel);
    // Skip the lists inside an item that the code no longer lists.
    if (ancestors.some((it) => it.kind === "item" && !keys.has(it))) continue;
    const around = ancestors.find(({ kind }) => kind === "item" || kind === "call");
    const prefix = around && (keys.get(around) ?? around.name);
    const slots =
      parallel.items?.map(({ slot }) => slot) ??
      steps
        .childrenOf(parallel)
        .map(({ count }) => count)
        .sort((a, b) => a - b);
    const list = slots.flatMap((count, place) => {
      const step = steps.find("item", formatStepId({ branch: parallel.id, kind: "item", count }));
      if (!step) return [];
      const index = parallel.items ? place : count;
      const key = `${prefix === undefined ? "" : `${prefix}/`}${step.key ?? index}`;
      keys.set(step, key);
      return { step, key, index };
    });
    lists.set(parallel, list);
  }
  return parallels.sort((a, b) => a.start - b.start).flatMap((step) => lists.get(step) ?? []);
}

export function itemsOf(steps: StepIndex, state: RunState): Item[] {
  return listItems(steps).map(({ step, key }) => ({
    key,
    status: statusOf(steps, state, step),
    ...(step.error && { error: step.error.message }),
    usage: step.usage ?? NO_USAGE,
  }));
}

function statusOf(steps: StepIndex, state: RunState, item: StepOf<"item">): Item["status"] {
  if (item.end !== undefined) return item.cancelled ? "cancelled" : item.error ? "failed" : "done";
  if (!isOpen(state) || steps.ancestorsOf(item).some(({ end }) => end !== undefined))
    return "cancelled";
  if (state.ending || !item.started) return "waiting";
  const open = steps
    .subtree(item)
    .filter(({ kind, end }) => end === undefined && (kind === "turn" || isWait(kind)));
  const waits = ({ kind, name = "" }: Step): boolean => {
    const agent = state.agents.get(name);
    if (kind !== "turn" || !agent) return true;
    return isAwaiting(agent);
  };
  const awaitsConfirmation = unconfirmed(state).some(
    ({ branch, worktree }) =>
      branch.startsWith(item.id) && !steps.worktreeHistory.hasUnsavedWork(worktree),
  );
  return (open.length > 0 || awaitsConfirmation) && open.every(waits) ? "waiting" : "running";
}
