import { createHash } from "node:crypto";
import { cp, lstat, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { sandboxHomes } from "@awf/client/coordinator";
import { pathSegmentOf } from "@awf/core/internal";
import type { Sandboxes } from "@awf/engine";
import type { RunGuards, SandboxedRun } from "./run-guards.ts";
import { loadSandboxPackage } from "./sandbox-package.ts";

/** The run's sandboxes. Nothing is loaded or read until an agent needs one. */
export function runSandboxes(run: SandboxedRun, guardsOf: RunGuards): Sandboxes {
  return {
    forEveryAgent: run.launch.sandbox !== undefined,
    async open({ agent, env, program, folder }, { sessions = [] }) {
      const { openSandbox } = await loadSandboxPackage();
      const home = homeOf(run, agent.key);
      const sandbox = await openSandbox({
        ...(await guardsOf(agent)),
        env,
        program,
        home,
        folder: join(folder, "sandbox"),
        gitFolders: agent.gitFolders ?? [],
      });
      return {
        reach: { writable: sandbox.writable, checkout: sandbox.checkout },
        async prepare({ forkOf, ...start }) {
          if (forkOf === undefined) return sandbox.prepare(start);
          const original = homeOf(run, forkOf);
          await copySessions(original, home, sessions);
          // A harness may know a session by its file's whole path.
          return sandbox.prepare({ ...start, read: [...start.read, original] });
        },
      };
    },
  };
}

/**
 * An agent's sandbox home. The hash keeps apart keys that differ only in case, as some file systems
 * do not.
 */
function homeOf({ runRoot, ref }: SandboxedRun, key: string): string {
  const hash = createHash("sha256").update(key).digest("hex").slice(0, 8);
  return join(sandboxHomes(runRoot, ref), `${pathSegmentOf(key)}-${hash}`);
}

/** Copies sessions for a fork. An agent may have left symlinks in its home, so none is followed. */
async function copySessions(from: string, to: string, folders: readonly string[]): Promise<void> {
  const wanted = folders.map((folder) => join(from, folder, "/"));
  await rm(to, { recursive: true, force: true });
  await mkdir(to, { recursive: true, mode: 0o700 });
  await cp(from, to, {
    recursive: true,
    async filter(path) {
      const isOnTheWay = (folder: string) =>
        folder.startsWith(`${path}/`) || path.startsWith(folder);
      const found = wanted.some(isOnTheWay) && (await lstat(path));
      return found && (found.isFile() || found.isDirectory());
    },
  });
}
