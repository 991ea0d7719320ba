import type { Entry, Item, OpenQuestion, RunState, Usage } from "@awf/core";
import { itemsOf } from "@awf/core/internal";
import type { RecordHandle } from "../record/record.ts";
import { fold } from "../runs/fold-run.ts";
import { sizesOf } from "./item-sizes.ts";
import type { DiffSize } from "./read-diffs.ts";

/** An item of `wf.parallel` that works in the worktree of the same key. */
export interface Task {
  readonly key: string;
  readonly outcome: "landed" | "done" | "failed" | "unfinished" | "waiting" | "running" | "queued";
  /** Absent until its worktree is made. */
  readonly branch?: string;
  /** Absent if its checkpoints cannot be read. `awf diff` says why. */
  readonly diff?: DiffSize;
  readonly usage: Usage;
  /** Why it failed. */
  readonly error?: string;
  /** The oldest open question from one of the task's agents to a participant. */
  readonly question?: OpenQuestion;
}

/** A task for each item of the run, or none if no item has a worktree. */
export async function readTasks(
  record: RecordHandle,
  run: string,
): Promise<{ readonly state: RunState; readonly tasks: readonly Task[] }> {
  const folded = await fold(record, run);
  const { state, steps, entries } = folded;
  const items = itemsOf(steps, state);
  const isBegun = (key: string) => state.worktrees.has(key) || state.unfinishedWorktrees.has(key);
  if (!items.some(({ key }) => isBegun(key))) return { state, tasks: [] };

  const asked = [...state.questions.values()].filter(({ to, participant }) => participant === to);
  const worktrees = new Set(items.flatMap(({ key }) => state.worktrees.get(key) ?? []));
  const sizes = await sizesOf(record, folded, worktrees, new Map());
  const tasks: Task[] = [];
  for (const { key, status, usage, error } of items) {
    const worktree = state.worktrees.get(key);
    const branch = worktree?.branch;
    const agents = steps.worktreeHistory.usesOf(key).map(({ agent }) => agent);
    const question = asked.find(({ from }) => agents.includes(from));
    const diff = worktree && sizes.get(worktree);
    const landed = landedOnto(entries, key, branch) !== undefined;
    const outcome = outcomeOf(status, isBegun(key), landed);
    tasks.push({ key, outcome, branch, diff, usage, error, question });
  }
  return { state, tasks };
}

function outcomeOf(status: Item["status"], begun: boolean, landed: boolean): Task["outcome"] {
  if (status === "cancelled") return "unfinished";
  if (status === "waiting" && !begun) return "queued";
  return status === "done" && landed ? "landed" : status;
}

/** The branch that the worktree landed on. A landing onto its own `branch` does not count. */
export function landedOnto(
  entries: readonly Entry[],
  key: string,
  branch?: string,
): string | undefined {
  const last = entries.findLast((it) => it.type === "landing-ended" && it.worktree === key);
  return last?.type === "landing-ended" && last.landed && last.onto !== branch
    ? last.onto
    : undefined;
}
