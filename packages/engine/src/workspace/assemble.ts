import type { Clock, Hold, ShellCommand } from "@awf/core";
import type { StepIndex, WorktreeHistory } from "@awf/core/internal";
import type { ExecOptions, ExecResult } from "@awf/workflow";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Workspace } from "../hosting/workspace.ts";
import type { Replay } from "../replay/replay.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { Checkpoints } from "./checkpoints.ts";
import { Checks } from "./checks.ts";
import { Commands } from "./commands.ts";
import { Confinement } from "./confinement.ts";
import { exec } from "./exec.ts";
import { Landings } from "./landings.ts";
import { finishRestores } from "./restores.ts";
import { TreeIds } from "./tree-ids.ts";
import { WorktreeMaker } from "./worktree-maker.ts";
import { WorktreeOpener } from "./worktree-opener.ts";
import type { WorktreeDefaults } from "./worktree-options.ts";
import { Worktrees } from "./worktrees.ts";

interface AssemblyDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly restart: Restart;
  readonly workspace: Workspace;
  readonly cwd: string;
  readonly history: WorktreeHistory;
  readonly steps: Pick<StepIndex, "all" | "committed">;
  readonly worktreeDefaults?: WorktreeDefaults;
  readonly replacesLostWorktrees: boolean;
  hold(fault: Pick<Hold, "code" | "why">, reason: string): void;
}

/** The parts of this folder that `wf` and the agents use. */
export interface WorkspaceParts {
  readonly commands: Commands;
  exec(scope: Scope, command: ShellCommand, options?: ExecOptions): Promise<ExecResult>;
  readonly confinement: Confinement;
  readonly checks: Checks;
  readonly landings: Landings;
  readonly worktrees: Worktrees;
  readonly opener: WorktreeOpener;
  readonly checkpoints: Checkpoints;
  readonly treeIds: TreeIds;
  /**
   * Call before the workflow's code runs. Saves what a dead attempt left unsaved, remakes deleted
   * worktrees and finishes pending restores.
   */
  settleFiles(): Promise<void>;
  /**
   * Finishes the restores of a rewind in mid-attempt. If assumed work cannot be undone, this holds
   * the run. With `holds: false` it only rejects, and the attempt goes on.
   */
  finishRestores(options?: { readonly holds: boolean }): Promise<void>;
}

/** Builds the modules of this folder for one attempt, and gives each only what it uses. */
export function assembleWorkspace(deps: AssemblyDeps): WorkspaceParts {
  const { writer, activity, workspace, cwd } = deps;

  const worktrees = new Worktrees({ writer, cwd, host: workspace.worktrees });
  const confinement = new Confinement({ writer, cwd, host: workspace.confinement });
  const saving = { writer, activity, host: workspace.checkpoints, worktrees };
  const checkpoints = new Checkpoints({ ...saving, history: deps.history });

  const commands = new Commands({
    clock: deps.clock,
    writer,
    activity,
    cwd,
    checkpoints,
    confinement,
    restart: deps.restart,
    host: workspace.commands,
  });

  const checks = new Checks({ clock: deps.clock, commands });

  const { steps, replay, hold, worktreeDefaults: defaults = {} } = deps;
  const maker = new WorktreeMaker({
    ...{ writer, activity, replay, worktrees, commands, cwd },
    host: workspace.worktrees,
    root: defaults.root ?? writer.state.start?.launch.worktreeRoot,
  });
  const opener = new WorktreeOpener({
    ...{ writer, steps, maker, checkpoints, worktrees, cwd, defaults, hold },
    host: workspace.worktrees,
    gate: replay.gate,
    replacesLost: deps.replacesLostWorktrees,
  });

  const landings = new Landings({
    ...{ writer, activity, checks, checkpoints, confinement, worktrees, maker },
    replay: deps.replay,
    host: workspace.landings,
  });

  return {
    landings,
    checkpoints,
    treeIds: new TreeIds({ activity, host: workspace.checkpoints, worktrees, confinement, cwd }),
    async settleFiles() {
      await opener.recover(deps.runScope);
      await checkpoints.saveCutOffWork();
      await finishRestores({ ...saving, hold, replacesLost: deps.replacesLostWorktrees });
    },
    finishRestores: ({ holds } = { holds: true }) =>
      finishRestores({ ...saving, hold: holds ? hold : undefined }),
    opener,
    commands,
    exec: (...given) => exec({ writer, replay: deps.replay, commands, cwd }, ...given),
    confinement,
    checks,
    worktrees,
  };
}
