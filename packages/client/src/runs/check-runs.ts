import type { Entry } from "@awf/core";
import type { CheckRun } from "../turns/turn-history.ts";

export interface LocatedCheck {
  readonly check: CheckRun;
  /** The id of the step that asked for the check. */
  readonly step?: string;
  /** The key of the worktree in which the check ran. */
  readonly worktree?: string;
}

/** Every try of a check in a run, of an agent's result or of a landing, oldest first. */
export function checkRuns(entries: readonly Entry[]): LocatedCheck[] {
  const stepOf = new Map<string, string>();
  const worktreeOf = new Map<string, string | undefined>();
  const found: LocatedCheck[] = [];
  for (const entry of entries) {
    if (entry.type === "operation-started" && entry.task) stepOf.set(entry.agent, entry.task.step);
    if (entry.type === "turn-started") worktreeOf.set(entry.agent, entry.worktree);
    if (entry.type === "check-ended") {
      const { agent, command, result, output } = entry;
      const check = { command, result, output };
      found.push({ check, step: stepOf.get(agent), worktree: worktreeOf.get(agent) });
    }
    if (entry.type === "landing-judged" && entry.command !== undefined) {
      const { command, ok, output, step, worktree } = entry;
      found.push({ check: { command, result: ok ? "passed" : "failed", output }, step, worktree });
    }
  }
  return found;
}
