import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { withoutRepositoryVariables } from "@awf/git/internal";
import type { Environment } from "@awf/harness";
import { CommandOwner } from "@awf/harness/internal";
import { systemClock } from "../clocks/system-clock.ts";
import { gitCheckpoints } from "./checkpoint-host.ts";
import { type ConfinementHost, inSandbox } from "./confinement-host.ts";
import { gitWorktrees } from "./git-worktrees.ts";
import { gitLandings } from "./landing-host.ts";
import { processCommands, type WrapCommand } from "./process-commands.ts";
import type { Workspace } from "./workspace.ts";

export interface RealWorkspaceOptions {
  /** The attempt's process token, by which a later attempt finds what this one left running. */
  readonly token?: string;
  /** The run's folder, which gets each command's whole output. */
  readonly folder?: string;
  /** Without it, a command in a confined folder is refused. */
  readonly confinement?: ConfinementHost;
}

/** One attempt's workspace on real processes and git. It starts nothing until it is used. */
export function realWorkspace(options: RealWorkspaceOptions = {}): Workspace {
  const { token = randomUUID(), folder, confinement } = options;
  const owner = new CommandOwner(token);
  const env = (): Environment => withoutRepositoryVariables(process.env);
  /**
   * Marks each git command as the attempt's, so that none outlives the attempt. Call only to run
   * git.
   */
  const gitEnv = (): Environment => owner.marked(env());
  const wrap: WrapCommand = (plain, request) => inSandbox(confinement, env(), plain, request);
  // In the run's folder, which every sandbox hides.
  const cache = folder && join(folder, "checkpoints");

  return {
    commands: processCommands({ owner, clock: systemClock, folder, env, wrap }),
    confinement,
    worktrees: gitWorktrees(gitEnv),
    checkpoints: gitCheckpoints(gitEnv, cache),
    landings: gitLandings(gitEnv, cache),
    endEarlier: (attempt) => CommandOwner.endThoseOf(attempt.token),
    close: () => owner.endAll(),
  };
}
