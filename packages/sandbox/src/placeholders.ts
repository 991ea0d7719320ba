import { existsSync, mkdirSync, readdirSync, readlinkSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInsideAny } from "./paths.ts";

/*
 * Linux can mount only over something that exists, so an absent path is guarded by an empty folder,
 * which git does not see. Removing that folder would undo the mount in every sandbox that relies on
 * it. So each user leaves a claim inside, an empty folder too, and `rmdir` fails for all but the last.
 */
const CLAIM = /^\.awf-sandbox-(\d+)-(\d+)$/;

export interface Placeholders {
  /** Each of the paths, or the placeholder that stands in for a missing folder above it. */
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
      mkdirSync(join(folder, own), { recursive: true });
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

/** An empty folder counts: it may be a placeholder whose last user is about to remove it. */
function isVacant(path: string): boolean {
  try {
    return readdirSync(path).every((entry) => CLAIM.test(entry));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT";
  }
}
