import { existsSync, mkdirSync, readdirSync, readlinkSync, rmdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInsideAny } from "./paths.ts";

/**
 * Linux can mount only over something that exists, so an absent path is guarded with a placeholder:
 * an empty folder, which git does not see. Removing the placeholder would undo the mount in every
 * sandbox that relies on it. So each sandbox leaves a claim inside, which is an empty folder too,
 * and `rmdir` fails for all but the last sandbox.
 */
const CLAIM = /^\.awf-sandbox-(\d+)-(\d+)$/;
/** The sticky bit tells an unclaimed placeholder from one of the user's own empty folders. */
const STICKY = 0o1000;

export interface Placeholders {
  /**
   * Returns a path to mount over in order to guard `path`: itself, or a placeholder at or above it.
   */
  mountPointFor(path: string): string;
  /** Call it once nothing runs in the sandbox. */
  release(): void;
}

/** `roots` are the folders that the agent can write. */
export function placeholdersIn(roots: readonly string[]): Placeholders {
  const namespace = readlinkSync("/proc/self/ns/pid").replace(/\D/g, "");
  const own = `.awf-sandbox-${namespace}-${process.pid}`;
  const claimed = new Set<string>();

  function claim(folder: string): void {
    try {
      mkdirSync(join(folder, own), { recursive: true, mode: STICKY | 0o755 });
      claimed.add(folder);
    } catch (error) {
      // Another sandbox removed the placeholder between the two `mkdir` calls.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      claim(folder);
    }
  }

  function isAbandoned(entry: string): boolean {
    const [, theirs, pid] = CLAIM.exec(entry) ?? [];
    return theirs === namespace && !existsSync(`/proc/${pid}`);
  }

  return {
    mountPointFor(path) {
      let vacant: string | undefined;
      for (let at = path; isInsideAny(at, roots) && !roots.includes(at); at = dirname(at)) {
        if (isVacant(at)) vacant = at;
      }
      if (vacant !== undefined) claim(vacant);
      return vacant ?? path;
    },
    release() {
      for (const folder of claimed) {
        try {
          for (const entry of readdirSync(folder))
            if (entry === own || isAbandoned(entry)) rmdirSync(join(folder, entry));
          rmdirSync(folder);
        } catch {
          // Another sandbox has a claim, or someone has put real files in the folder.
        }
      }
    },
  };
}

/** Absent, or a placeholder. */
function isVacant(path: string): boolean {
  try {
    const entries = readdirSync(path);
    if (entries.length === 0) return (statSync(path).mode & STICKY) !== 0;
    return entries.every((entry) => CLAIM.test(entry));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT";
  }
}
