import type { Clock } from "@awf/core";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Workspace } from "../hosting/workspace.ts";
import type { Replay } from "../replay/replay.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { type CheckOut, Worktrees } from "../wf/worktrees.ts";
import { Checks } from "./checks.ts";
import { Commands } from "./commands.ts";
import { Confinement } from "./confinement.ts";

interface AssemblyDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly workspace: Workspace;
  readonly cwd: string;
  readonly checkOut?: CheckOut;
}

/** What `wf` and the agents use of this folder. */
export interface WorkspaceParts {
  readonly commands: Commands;
  readonly confinement: Confinement;
  readonly checks: Checks;
  readonly worktrees: Worktrees;
}

/** Builds the modules of this folder for one attempt, and gives each only what it uses. */
export function assembleWorkspace(deps: AssemblyDeps): WorkspaceParts {
  const { writer, activity, workspace, cwd } = deps;

  const confinement = new Confinement({ writer, cwd, host: workspace.confinement });
  const commands = new Commands({ writer, activity, cwd, confinement, host: workspace.commands });

  const checks = new Checks({ clock: deps.clock, commands });

  const worktrees = new Worktrees({ writer, activity }, cwd, deps.checkOut);

  return {
    commands,
    confinement,
    checks,
    worktrees,
  };
}
