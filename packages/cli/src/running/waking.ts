import { lstatSync, realpathSync } from "node:fs";
import { delimiter } from "node:path";
import type { Launch } from "@awf/core";

export type Waking = NonNullable<Launch["waking"]>;

/** These describe one process. The marks would have a woken attempt ended with its waker's. */
const NOT_INHERITED = /^(?:PATH|PWD|OLDPWD|SHLVL|_|AWF_TREE_.*)$/;

/** How to start this awf again. Read it before any of the user's code can change the environment. */
export function wakingHere(): Waking {
  const script = process.argv[1] ?? "";
  return {
    node: process.execPath,
    // A link may last only as long as this shell. A linked folder is kept: it outlives an upgrade.
    awf: lstatSync(script).isSymbolicLink() ? realpathSync(script) : script,
    path: process.env.PATH ?? "",
    variables: Object.keys(process.env)
      .filter((name) => !NOT_INHERITED.test(name))
      .sort(),
  };
}

/** A `--continue` adds to what the run has recorded, and its own `PATH` is searched first. */
export function combineWaking(here: Waking, earlier: Waking | undefined): Waking {
  if (!earlier) return here;
  const folders = [here.path, earlier.path].flatMap((path) => path.split(delimiter));
  return {
    ...here,
    path: [...new Set(folders)].filter(Boolean).join(delimiter),
    variables: [...new Set([...here.variables, ...earlier.variables])].sort(),
  };
}
