import { existsSync, mkdirSync, readdirSync, readlinkSync, rmdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInsideAny } from "./paths.ts";

/*
 * Linux can mount only over something that exists, so an absent path is guarded by an empty folder,
 * which git does not see. Removing that folder would undo the mount in every sandbox that relies on
 * it. So each user leaves a claim inside, an empty folder too, and `rmdir` fails for all but the last.
 */
const CLAIM = /^\.awf-sandbox-(\d+)-(\d+)$/;
/** Tells a placeholder that is between users from an empty folder of the user's own. */
const STICKY = 0o1000;

export interface Placeholders {
  /** Makes sure that something is at `path` or above it to mount over, and gives that. */
  standIn(path: string): string;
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
      // Its last user removed it between the two steps.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      claim(folder);
    }
  }

  function isAbandoned(entry: string): boolean {
    const [, theirs, pid] = CLAIM.exec(entry) ?? [];
    return theirs === namespace && !existsSync(`/proc/${pid}`);
  }

  return {
    standIn(path) {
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
          // Another sandbox has a claim, or someone has put the folder to real use.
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
