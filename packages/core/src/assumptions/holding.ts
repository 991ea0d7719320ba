import type { Assumption, AssumptionEnd } from "./assumption.ts";

/** Something that the workflow's code is about to do. */
export interface Intent {
  /**
   * `lasting`: no rewind undoes it. `undoable`: it changes nothing outside a worktree. `turn`: of an
   * agent. `commit`: of a worktree's files, on the git branch that awf made for it.
   * `end`: of the branch at `path`.
   */
  readonly kind: "lasting" | "undoable" | "turn" | "commit" | "end";
  /** Of the branch that does it. */
  readonly path: string;
  /** The key of the worktree in which it works. */
  readonly worktree?: string;
  /** The key of the worktree of the agent whose tool, hook or check does it. */
  readonly servedIn?: string;
}

export function isConfirmed({ end }: { readonly end?: AssumptionEnd }): boolean {
  return end?.kind === "confirmed" || end?.kind === "stands";
}

/** The assumptions that must be confirmed before `intent` may be carried out, oldest first. */
export function holding(
  { assumptions = [] }: { readonly assumptions?: readonly Assumption[] },
  intent: Intent,
): Assumption[] {
  return assumptions.filter((it) => !isConfirmed(it) && holds(it, intent));
}

function holds(assumption: Assumption, { kind, path, worktree, servedIn }: Intent): boolean {
  // A branch inside the assuming one hands its value to code that rests on the assumption too.
  if (kind === "end") return path === assumption.branch;
  const inItsFiles = worktree === assumption.worktree;
  const restsOnIt = path.startsWith(assumption.branch) || servedIn === assumption.worktree;
  if (!restsOnIt) return inItsFiles;
  if (kind === "lasting" || assumption.end?.kind === "overruled") return true;
  return kind !== "undoable" && !inItsFiles;
}

/** The assumptions whose guess a message between agents in these two worktrees would cross. */
export function separating(
  { assumptions = [] }: { readonly assumptions?: readonly Assumption[] },
  one: string | undefined,
  other: string | undefined,
): Assumption[] {
  if (one === other) return [];
  return assumptions.filter((it) => !isConfirmed(it) && [one, other].includes(it.worktree));
}
