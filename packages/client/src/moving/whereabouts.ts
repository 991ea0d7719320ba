import { existsSync, statSync } from "node:fs";
import { delimiter, dirname, join, relative, resolve, sep } from "node:path";
import type { Launch } from "@awf/core";
import { isWithin } from "@awf/files/internal";
import { hasRecord } from "@awf/store-sqlite";
import { defaultRunRoot } from "../project/folders.ts";

/** Where a command has found a run. */
export interface FoundAt {
  readonly ref: string;
  readonly runRoot: string;
  /** This machine's checkout of the project, if the record is a shared store. */
  readonly checkout?: string;
}

export interface Whereabouts {
  /** The launch, with the paths that the project has now. */
  readonly launch: Launch;
  /** The run root that this one was copied from, where the run may go on too. */
  readonly copyOf?: string;
}

/** Finds a run's current paths, in case its project was renamed or copied. */
export function whereabouts(launch: Launch, { ref, runRoot, checkout }: FoundAt): Whereabouts {
  if (launch.remote) return { launch };
  // Every checkout reads the one store, so none of them holds a copy.
  if (checkout !== undefined) {
    const stays = existsSync(launch.cwd);
    return { launch: stays ? launch : { ...rebased(launch, launch.cwd, checkout), runRoot } };
  }
  const former = launch.runRoot ?? guessRunRoot(launch, ref, runRoot);
  if (former === undefined || isSameFolder(former, runRoot)) return { launch };

  const copyOf = hasRecord(former) ? former : undefined;
  const moved = movedWithRecord(launch, former, runRoot);
  const leftBehind = !copyOf && existsSync(launch.file) && moved && !existsSync(moved.file);
  return { launch: { ...(leftBehind ? launch : (moved ?? launch)), runRoot }, copyOf };
}

/** awf 0.0.0 did not record the run root. Guesses the default one, if the files suggest that. */
function guessRunRoot(launch: Launch, ref: string, runRoot: string): string | undefined {
  const usual = defaultRunRoot(launch.cwd);
  const moved = movedWithRecord(launch, usual, runRoot);
  const renamed = !existsSync(launch.cwd) && moved !== undefined && existsSync(moved.file);
  return renamed || (moved && existsSync(join(usual, ref))) ? usual : undefined;
}

/** The launch with new paths, if the folder that held both the project and its record has moved. */
function movedWithRecord(launch: Launch, former: string, runRoot: string): Launch | undefined {
  let project = resolve(launch.cwd);
  while (!isWithin(resolve(former), project)) project = dirname(project);
  const now = resolve(runRoot, relative(former, project));
  if (join(now, relative(project, former)) !== resolve(runRoot)) return undefined;
  const moved = rebased(launch, project, now);
  return existsSync(moved.cwd) ? moved : undefined;
}

/**
 * Moves the launch's paths from `from` to `to`. A path outside the project moves only if it is
 * gone, as when a parent folder was renamed.
 */
function rebased(launch: Launch, from: string, to: string): Launch {
  const moved = (path: string): string => {
    const beside = resolve(to, relative(from, path));
    return isWithin(path, from) || (!existsSync(path) && existsSync(beside)) ? beside : path;
  };
  const { cwd, file, rehearse, sandbox, waking } = launch;
  const onPath = (folder: string) => (folder.startsWith(sep) ? moved(folder) : folder);
  return {
    ...launch,
    cwd: moved(cwd),
    file: moved(file),
    rehearse: rehearse && moved(rehearse),
    sandbox: sandbox && { ...sandbox, file: moved(sandbox.file) },
    waking: waking && {
      ...waking,
      awf: moved(waking.awf),
      path: waking.path.split(delimiter).map(onPath).join(delimiter),
    },
  };
}

/** By inode, since a symlink, a bind mount or letter case can each give a folder a second path. */
function isSameFolder(a: string, b: string): boolean {
  if (a === b) return true;
  if (!existsSync(a) || !existsSync(b)) return false;
  const [one, other] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return one.dev === other.dev && one.ino === other.ino;
}
