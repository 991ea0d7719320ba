import { chmodSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@awf/git/test-support/scratch-repository";
import { flow } from "./flows.ts";

/** Runs a workflow that only opens the worktree `w`, in a real folder. */
export async function opened(cwd, options = {}, more = {}) {
  const run = await flow((wf) => wf.worktree("w", options), { cwd, ...more });
  return { run, tree: scratchFolder(run.ending.value?.path ?? "/no-worktree") };
}

export function logOf(run): string[] {
  return run.logs.map(({ message }) => message);
}

/** Writes a shell script, and gives its path. */
export function script(folder, name, lines): string {
  scratchFolder(folder).write({ [name]: `#!/bin/sh\n${lines}\n` });
  chmodSync(join(folder, name), 0o755);
  return join(folder, name);
}
