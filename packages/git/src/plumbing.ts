import { gitIn, type Tree, type TreeGit } from "./tree.ts";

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

/** `gitIn`, for those commands. */
export function plumbingIn(tree: Tree): TreeGit {
  return plumbing(gitIn(tree));
}
