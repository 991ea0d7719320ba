import type { CheckOut, Workspace } from "@awf/engine";
import { NO_CHECKPOINTS } from "@awf/engine/internal";
import type { ScriptsByKey } from "../scripts/answers.ts";
import {
  type OptionSpec,
  type ScriptContext,
  type Scripted,
  ScriptOption,
} from "./script-option.ts";
import { CHECK, type CheckScript, scriptedChecks } from "./scripted-checks.ts";
import { EXEC, type ExecScript, scriptedCommands } from "./scripted-commands.ts";
import { LAND, type LandScript, scriptedLandings } from "./scripted-landings.ts";
import {
  STEPS,
  type StepCall,
  type StepOutcome,
  type StepScript,
  scriptedSteps,
} from "./scripted-steps.ts";
import { scriptedWorktrees, WORKTREE, type WorktreeScript } from "./scripted-worktrees.ts";

/** Scripts in place of steps, processes and git, in a test or a rehearsal. */
export interface WorkspaceScripts {
  /**
   * Replaces each `wf.step`, by its name or a pattern. A step with no script runs its real
   * function.
   *
   * @example
   * ```ts
   * await testWorkflow(flow, { steps: { push: undefined, "open-*": { number: 7 } } });
   * ```
   */
  readonly steps?: ScriptsByKey<StepScript>;
  /**
   * Replaces each `wf.exec`, by the command's text or a pattern. A command with no script fails a
   * test that has no `cwd`.
   *
   * @example
   * ```ts
   * await testWorkflow(flow, { exec: { "npm outdated": { exitCode: 1, stdout: "zod" } } });
   * ```
   */
  readonly exec?: ScriptsByKey<ExecScript>;
  /**
   * Replaces the `check` and `mustChange` of `agent.run`, by the agent's key. A list has one script
   * for each try.
   *
   * @example
   * ```ts
   * await testWorkflow(flow, { agents, check: { dev: [{ ok: false, output: "…" }, { ok: true }] } });
   * ```
   */
  readonly check?: ScriptsByKey<CheckScript>;
  /** Replaces `wf.land`, by the worktree's key. A list has one script for each try. */
  readonly land?: ScriptsByKey<LandScript>;
  /**
   * Replaces `wf.worktree` with a plain folder, by its key. A worktree needs no script in a test.
   */
  readonly worktree?: ScriptsByKey<WorktreeScript>;
}

export const WORKSPACE_OPTIONS: readonly (keyof WorkspaceScripts)[] = [
  "steps",
  "exec",
  "worktree",
  "check",
  "land",
];

export interface ScriptedWorkspaces {
  /**
   * The workspace for one attempt. With `real`, whatever has no script is done for real. `checkOut`
   * makes the plain folder that replaces a worktree.
   */
  forAttempt(real: Workspace | undefined, checkOut?: CheckOut): Workspace;
  /** A sentence for each list that was not used up. */
  leftOver(): string[];
}

/** Throws if an option does not hold scripts. */
export function scriptedWorkspaces(
  scripts: WorkspaceScripts,
  context: ScriptContext,
): ScriptedWorkspaces {
  const options: Pick<ScriptedWorkspaces, "leftOver">[] = [];
  function option<Call, Result>(
    spec: OptionSpec,
    given: ScriptsByKey<Scripted<Call, Result>> | undefined,
  ): ScriptOption<Call, Result> {
    const made = new ScriptOption<Call, Result>(spec, given, context);
    options.push(made);
    return made;
  }

  const steps = option<StepCall, StepOutcome>(STEPS, scripts.steps);
  const exec = option(EXEC, scripts.exec);
  const check = option(CHECK, scripts.check);
  const land = option(LAND, scripts.land);
  const worktree = option(WORKTREE, scripts.worktree);

  return {
    leftOver: () => options.flatMap((each) => each.leftOver()),
    forAttempt: (real, checkOut) => ({
      steps: scriptedSteps(steps),
      commands: scriptedCommands(exec, real?.commands),
      confinement: real?.confinement,
      worktrees: scriptedWorktrees(worktree, real?.worktrees, checkOut),
      checkpoints: real?.checkpoints ?? NO_CHECKPOINTS,
      checks: scriptedChecks(check, real !== undefined),
      landings: scriptedLandings(land, real?.landings),
      endEarlier: async (attempt) => real?.endEarlier(attempt),
      close: async () => real?.close(),
    }),
  };
}

/**
 * Whether a folder that is missing from the user's project would be missing in a real run too. That
 * is unknown if a script replaces a step, a command or a checkout, which might have made the
 * folder.
 */
export function canCheckFolders({ steps, exec, worktree }: WorkspaceScripts): boolean {
  return [steps, exec, worktree].every((scripts) => scripts === undefined);
}
