import { createHash, randomBytes } from "node:crypto";
import type { Environment } from "../contract.ts";

/**
 * A **mark** is an environment variable that identifies a process tree: `AWF_TREE_<owner>=<tree>`.
 * A process inherits it even when the process detaches. In code, a mark is the text after the
 * prefix, or the start of that text. Each owner has its own variable, so a run inside a run adds a
 * mark and overwrites none.
 */
export const MARK_PREFIX = "AWF_TREE_";

/** Matches every tree of one owner. */
export function ownerMark(token: string): string {
  return `${createHash("sha256").update(token).digest("hex").slice(0, 24)}=`;
}

/** The variable that carries an owner's marks. */
export function markVariable(token: string): string {
  return MARK_PREFIX + ownerMark(token).slice(0, -1);
}

const stepVariables = new Set<string>();

/**
 * Registers a variable that marks the children of steps, so that awf's own trees do not inherit it.
 */
export function keepOutOfTrees(variable: string): void {
  stepVariables.add(variable);
}

export function isStepVariable(name: string): boolean {
  return stepVariables.has(name);
}

/** A mark for one new tree, and the variables that carry it and the marks of enclosing runs. */
export function newTreeMark(token: string): { readonly mark: string; readonly env: Environment } {
  const owner = ownerMark(token);
  const tree = randomBytes(8).toString("hex");
  const enclosing = Object.entries(process.env).filter(
    ([name]) => name.startsWith(MARK_PREFIX) && !isStepVariable(name),
  );
  return {
    mark: owner + tree,
    env: { ...Object.fromEntries(enclosing), [markVariable(token)]: tree },
  };
}
