import type { Assumption, AssumptionEnd } from "./assumption.ts";

/** Something that the workflow's code is about to do. */
export interface Intent {
  /**
   * - `lasting`: an effect that no rewind undoes.
   * - `undoable`: work that changes nothing outside a worktree.
   * - `turn`: an agent's turn.
   * - `commit`: a commit of a worktree's files, on the git branch that awf made for the worktree.
   * - `end`: the end of the branch at `path`.
   */
  readonly kind: "lasting" | "undoable" | "turn" | "commit" | "end";
  /** The path of the branch that does the work. */
  readonly path: string;
  /** The key of the worktree in which the work is done. */
  readonly worktree?: string;
  /** If an agent's tool, hook or check does the work: the key of that agent's worktree. */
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
  // An inner branch may end, since the code that gets its value rests on the assumption too.
  if (kind === "end") return path === assumption.branch;
  const inItsFiles = worktree === assumption.worktree;
  const restsOnIt = path.startsWith(assumption.branch) || servedIn === assumption.worktree;
  if (!restsOnIt) return inItsFiles;
  if (kind === "lasting" || assumption.end?.kind === "overruled") return true;
  return kind !== "undoable" && !inItsFiles;
}

/**
 * The unconfirmed assumptions that a message between agents in these two worktrees would leak into
 * or out of.
 */
export function separating(
  { assumptions = [] }: { readonly assumptions?: readonly Assumption[] },
  one: string | undefined,
  other: string | undefined,
): Assumption[] {
  if (one === other) return [];
  return assumptions.filter((it) => !isConfirmed(it) && [one, other].includes(it.worktree));
}
