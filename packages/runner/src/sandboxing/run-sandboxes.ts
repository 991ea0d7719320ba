import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, lstat, mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { configCandidates, registeredRunRoots, sandboxHomes } from "@awf/client/coordinator";
import type { BareLaunch } from "@awf/client/internal";
import type { Sandboxes } from "@awf/engine";
import type { Harness } from "@awf/harness";
import type { Target } from "../notifications/target.ts";
import { codePaths } from "./code-paths.ts";
import { commandPaths } from "./command-paths.ts";
import { loadSandboxPackage } from "./sandbox-package.ts";
import { type Startables, startablePaths } from "./startable-paths.ts";

export interface SandboxedRun extends Startables {
  readonly launch: BareLaunch;
  readonly ref: string;
  readonly harnesses: readonly Harness[];
  readonly notify?: readonly Target[];
}

/** The run's sandboxes. Nothing is loaded or read until an agent needs one. */
export function runSandboxes(run: SandboxedRun): Sandboxes {
  const { launch, harnesses } = run;
  const projectSettings = harnesses.flatMap((it) => it.confinement?.projectSettings ?? []);
  let code: readonly string[] | undefined;

  return {
    forEveryAgent: launch.sandbox !== undefined,
    async open({ agent, env, program, folder }, { sessions = [] }) {
      const { openSandbox } = await loadSandboxPackage();
      code ??= codePaths([launch.file, ...configCandidates(launch.cwd)], run);
      const startable = await startablePaths(launch.cwd, run);
      const inProject = (...names: string[]) =>
        [launch.cwd, agent.cwd].flatMap((place) => names.map((name) => join(place, name)));
      const home = homeOf(run, agent.key);
      const sandbox = await openSandbox({
        cwd: agent.cwd,
        project: launch.cwd,
        env,
        grant: agent.sandbox ?? launch.sandbox?.spec ?? {},
        ceiling: launch.sandbox?.spec,
        program,
        home,
        folder: join(folder, "sandbox"),
        gitFolders: agent.gitFolders ?? [],
        hidden: [run.home, run.runRoot, ...inProject(".awf"), ...otherRecords(run)],
        guarded: [
          ...code,
          ...startable,
          ...commandPaths(run.notify ?? [], run),
          ...launchPaths(launch),
        ],
        settings: inProject(".git", ...projectSettings),
      });
      return {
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

/** Keys may differ only in case, which some file systems ignore. */
function homeOf({ runRoot, ref }: SandboxedRun, key: string): string {
  const hash = createHash("sha256").update(key).digest("hex").slice(0, 8);
  return join(sandboxHomes(runRoot, ref), `${key}-${hash}`);
}

/** What a later attempt starts from, besides the code. */
function launchPaths({ cwd, waking, sandbox }: BareLaunch): string[] {
  // awf may be installed in the project, or be the project.
  const script = waking?.awf;
  const installed = script === undefined ? [] : [script, join(dirname(script), "..", "dist")];
  return [
    ...[".env", "node_modules"].map((name) => join(cwd, name)),
    ...installed.filter((path) => existsSync(path)),
    ...(sandbox ? [sandbox.file] : []),
  ];
}

function otherRecords({ runRoot, launch }: SandboxedRun): string[] {
  return registeredRunRoots(runRoot).filter(
    (root) => existsSync(root) && !`${launch.cwd}/`.startsWith(`${root}/`),
  );
}

/** An agent has written each home, and may have left links in it, so none is followed. */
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
