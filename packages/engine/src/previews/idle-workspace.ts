import { AwfError } from "@awf/core";
import { NO_CHECKPOINTS } from "../hosting/checkpoint-host.ts";
import type { Workspace } from "../hosting/workspace.ts";
import { plainWorktrees } from "../hosting/worktree-host.ts";

/** A workspace for previews. It starts no process and changes no file. */
export function idleWorkspace(): Workspace {
  const nothing = async (): Promise<void> => undefined;
  const refuse = (what: string) => (): Promise<never> =>
    Promise.reject(new AwfError("internal-error", `A preview must not ${what}.`));
  return {
    commands: { outputOf: () => undefined, run: refuse("run a command") },
    worktrees: plainWorktrees(async () => []),
    checkpoints: NO_CHECKPOINTS,
    landings: { tryOnce: refuse("land work"), abandon: nothing },
    endEarlier: nothing,
    close: nothing,
  };
}
