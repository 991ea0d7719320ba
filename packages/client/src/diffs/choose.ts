import type { RunState } from "@awf/core";
import {
  firstFew,
  isWithin,
  listItems,
  type WorktreeState,
  type WorktreeUse,
} from "@awf/core/internal";
import type { RecordedAssumption } from "../assumptions/history.ts";
import { RefusalError, refusal } from "../refusal-error.ts";
import type { FoldedRun } from "../runs/fold-run.ts";

/** Chooses which changes to show. */
export interface DiffChoice {
  /** The key of a worktree, an item or an agent, tried in that order. Default: every worktree. */
  readonly of?: string;
  /** Only the changes of this turn, counted from 1 among the turns of `of`. */
  readonly turn?: number;
  /** Only the changes that rest on an assumption. Give the id of its question. */
  readonly assumption?: string;
}

export interface Chosen {
  readonly worktree: WorktreeState;
  readonly turn?: WorktreeUse;
}

const LISTED = 20;

/**
 * The worktrees or the turn that `choice` names. If it names none, the refusal lists the choices.
 */
export function choose(run: FoldedRun, { of, turn }: DiffChoice): Chosen[] {
  const { ref, worktrees } = run.state;
  if (worktrees.size === 0)
    throw refusal(
      "usage",
      `${ref} has recorded no worktree, and awf saves only a worktree's files.`,
    );
  const subjects = subjectsOf(run);
  const uses = of === undefined ? allUses(run) : subjects.get(of);
  if (!uses) {
    const error = `${ref} has no worktree "${of}", nor an item or agent of that name that worked in one. Name one of: ${firstFew([...subjects.keys()], LISTED)}.`;
    throw new RefusalError({ code: "usage", error, choices: [...subjects.keys()] });
  }
  const chosen = of === undefined ? [...worktrees.values()] : chosenWorktrees(run.state, of, uses);
  if (turn === undefined) return chosen.map((worktree) => ({ worktree }));

  if (of === undefined && chosen.length > 1) {
    const error = `${ref} has several worktrees, so say whose turn ${turn} you mean: ${firstFew([...subjects.keys()], LISTED)}.`;
    throw new RefusalError({ code: "ambiguous", error, choices: [...subjects.keys()] });
  }
  const turns = uses.filter(({ kind }) => kind === "turn").sort((a, b) => a.start - b.start);
  const found = turns[turn - 1];
  const worktree = found && worktrees.get(found.worktree);
  if (worktree) return [{ worktree, turn: found }];
  const known =
    firstFew(
      turns.map(({ agent }, index) => `${index + 1} (${agent})`),
      LISTED,
    ) || "none";
  throw refusal("usage", `${of ?? ref} has no turn ${turn} in a worktree. Its turns: ${known}.`);
}

/** The worktrees that a subject worked in. A subject is a worktree, an item or an agent. */
export function chosenWorktrees(
  { worktrees }: RunState,
  subject: string,
  uses: readonly WorktreeUse[],
): WorktreeState[] {
  const used = new Set([subject, ...uses.map(({ worktree }) => worktree)]);
  return [...worktrees.values()].filter(({ key }) => used.has(key));
}

/** Maps each name that `awf diff` accepts to the work that the name covers. */
export function subjectsOf(run: FoldedRun): Map<string, readonly WorktreeUse[]> {
  const { state, steps } = run;
  const subjects = new Map<string, readonly WorktreeUse[]>();
  const offer = (name: string, uses: readonly WorktreeUse[]): void => {
    if (uses.length > 0 && !subjects.has(name)) subjects.set(name, uses);
  };
  for (const key of state.worktrees.keys()) subjects.set(key, steps.worktreeHistory.usesOf(key));
  const all = allUses(run);
  const items = listItems(steps);
  for (const name of new Set(items.map(({ key }) => key))) {
    // Several lists may each have an item of this key.
    const ids = items.filter(({ key }) => key === name).map(({ step }) => step.id);
    const own = all.filter(({ owner }) => ids.some((id) => isWithin(owner, id)));
    // A step is checkpointed in every worktree that it might change, so other work is better
    // evidence.
    const sure = own.filter(({ kind }) => kind !== "step");
    offer(name, sure.length > 0 ? sure : own.filter(({ from, to }) => from.tree !== to?.tree));
  }
  for (const key of state.agents.keys())
    offer(
      key,
      all.filter(({ agent }) => agent === key),
    );
  return subjects;
}

export function chooseAssumption(
  ref: string,
  history: readonly RecordedAssumption[],
  { assumption: id, of, turn }: DiffChoice,
): RecordedAssumption {
  if (of !== undefined || turn !== undefined)
    throw refusal("usage", "An assumption names its own changes. Leave out the name and the turn.");
  const found = history.find((it) => it.id === id);
  if (found) return found;
  const choices = history.map((it) => it.id);
  const error = `No agent of ${ref} has gone on with an assumption "${id}". Its assumptions: ${firstFew(choices, LISTED) || "none"}.`;
  throw new RefusalError({ code: "usage", error, choices });
}

function allUses({ state, steps }: FoldedRun): WorktreeUse[] {
  return [...state.worktrees.keys()].flatMap((key) => steps.worktreeHistory.usesOf(key));
}
