import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { TreeGit } from "../tree.ts";

/** Whatever the user has set, these commands run no hook, and write an index that stands alone. */
const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
  // Quote unusual names, so that one that is not UTF-8 survives being read as a string.
  "core.quotePath=true",
  // The record names these objects, so they must survive a power loss, as the record does.
  "core.fsync=loose-object,reference",
  "core.fsyncMethod=batch",
].flatMap((setting) => ["-c", setting]);

/** The end of a turn waits for its checkpoint, so a filter that hangs must time out. */
export const TIMEOUT_MS = 120_000;

/** Wraps `run` with `SETTINGS`, for awf's own low-level commands. */
export function plumbing(run: TreeGit): TreeGit {
  return (args, options) => run(["--no-replace-objects", ...SETTINGS, ...args], options);
}

export interface GitFolders {
  /** Holds the checkout's `HEAD` and index. */
  readonly own: string;
  /** Holds the repository's refs. */
  readonly common: string;
}

/** Rejects if `path` is no longer a checkout, since git would then work on the one around it. */
export async function gitFoldersOf(git: TreeGit, path: string): Promise<GitFolders> {
  const query = ["rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir"];
  const [top = "", own = "", common = ""] = linesOf(await git(query));
  if (realpathSync(top) !== realpathSync(path))
    throw new Error(`${path} is no longer a git checkout`);
  return { own, common: resolve(path, common) };
}

export function linesOf(output: string): string[] {
  return output === "" ? [] : output.split("\n");
}

const ESCAPED: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/**
 * The bytes of a path as git lists it. git quotes a path C-style if it has an unusual character.
 */
export function bytesOf(listed: string): Buffer {
  if (!listed.startsWith('"')) return Buffer.from(listed, "latin1");
  const plain = listed
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPED[code] ?? code),
    );
  return Buffer.from(plain, "latin1");
}

/** For a message, or to compare with a name from elsewhere. */
export function nameOf(listed: string): string {
  return listed.startsWith('"') ? bytesOf(listed).toString() : listed;
}

/** Validates an id from the record, because it goes on git's command line. */
export function objectId(id: string): string {
  if (/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(id)) return id;
  throw new Error(`${JSON.stringify(id)} is not the id of a git object`);
}
