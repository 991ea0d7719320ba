import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { sandboxHomes } from "@awf/client/coordinator";
import type { ConfinementHost, SandboxOf } from "@awf/engine/internal";
import { realPath } from "@awf/files/internal";
import type { Grant } from "@awf/sandbox";
import type { RunGuards, SandboxedRun } from "./run-guards.ts";
import { loadSandboxPackage } from "./sandbox-package.ts";

/** Runs awf's own commands and landings under the same sandbox rules as the run's agents. */
export function runConfinement(run: SandboxedRun, guardsOf: RunGuards): ConfinementHost {
  return {
    project: run.launch.cwd,
    realPath,

    async enclose(owner, { cwd, env, gitFolders }) {
      const { openSandbox } = await loadSandboxPackage();
      const guards = await guardsOf(owner);
      const homes = sandboxHomes(run.runRoot, run.ref);
      await mkdir(homes, { recursive: true, mode: 0o700 });
      // Not the agent's own home, which holds its login, and settings that could rig a check.
      const folder = await mkdtemp(join(homes, ".command-"));
      const release = () => rm(folder, { recursive: true, force: true }).catch(() => undefined);
      try {
        const sandbox = await openSandbox({
          ...guards,
          ...{ env, gitFolders },
          grant: withoutOtherHome(guards.grant, owner),
          program: process.execPath,
          home: join(folder, "home"),
          folder: join(folder, "sandbox"),
        });
        const nothing = { needs: { domains: [], files: {} }, read: [], write: [] };
        return { ...(await sandbox.prepare({ ...nothing, cwd })), release };
      } catch (error) {
        await release();
        throw error;
      }
    },

    async guarded(owner, worktree) {
      const { guardedInRepository } = await loadSandboxPackage();
      return guardedInRepository({ ...(await guardsOf(owner)), env: process.env }, worktree);
    },
  };
}

/**
 * Drops the `~` paths if the agent's `env` set HOME, because the record does not say which folder
 * that was.
 */
function withoutOtherHome(grant: Grant, { withheld }: SandboxOf): Grant {
  if (!withheld?.includes("HOME")) return grant;
  const kept = (paths: Grant["read"]) => paths?.filter((path) => !/^~(\/|$)/.test(path));
  return { ...grant, read: kept(grant.read), write: kept(grant.write) };
}
