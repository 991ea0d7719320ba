import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { configCandidates, registeredRunRoots } from "@awf/client/coordinator";
import type { BareLaunch } from "@awf/client/internal";
import type { SandboxOf } from "@awf/engine/internal";
import { isWithin } from "@awf/files/internal";
import type { Harness } from "@awf/harness";
import type { SandboxOptions } from "@awf/sandbox";
import type { Target } from "../notifications/target.ts";
import { codePaths } from "./code-paths.ts";
import { commandPaths } from "./command-paths.ts";
import { type Startables, startablePaths } from "./startable-paths.ts";

export interface SandboxedRun extends Startables {
  readonly launch: BareLaunch;
  readonly ref: string;
  readonly harnesses: readonly Harness[];
  readonly notify?: readonly Target[];
}

/**
 * What an agent may and may not access. Its harness, its commands and its landings all use this.
 */
export type RunGuards = (
  agent: Pick<SandboxOf, "cwd" | "worktree" | "sandbox">,
) => Promise<Omit<SandboxOptions, "env" | "program" | "home" | "folder" | "gitFolders">>;

/** Nothing is read until a sandbox is needed. */
export function runGuards(run: SandboxedRun): RunGuards {
  const { launch, harnesses } = run;
  const projectSettings = harnesses.flatMap((it) => it.confinement?.projectSettings ?? []);
  let code: readonly string[] | undefined;

  return async ({ cwd, worktree, sandbox }) => {
    code ??= codePaths([launch.file, ...configCandidates(launch.cwd)], run);
    const places = [launch.cwd, cwd, worktree ?? cwd];
    const inProject = (...names: string[]) =>
      places.flatMap((place) => names.map((name) => join(place, name)));
    return {
      cwd,
      worktree,
      project: launch.cwd,
      grant: sandbox ?? launch.sandbox?.spec ?? {},
      ceiling: launch.sandbox?.spec,
      hidden: [run.home, run.runRoot, ...inProject(".awf"), ...otherRecords(run)],
      guarded: [
        ...code,
        ...(await startablePaths(launch.cwd, run)),
        ...commandPaths(run.notify ?? [], run),
        ...launchPaths(launch),
      ],
      settings: inProject(".git", ...projectSettings),
    };
  };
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
    (root) => existsSync(root) && !isWithin(launch.cwd, root),
  );
}
