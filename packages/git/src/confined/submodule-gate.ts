import { accessSync, constants, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { replaceFile } from "@awf/files/internal";
import type { GitFolders } from "./git-folders.ts";

/*
 * To learn whether a nested repository has changes, `git add`, `status`, `diff` and others start a
 * second git inside it, which runs the filters of that repository's own configuration. No setting
 * stops that for every command. But git starts it from GIT_EXEC_PATH, with GIT_DIR set to `.git`,
 * so this script stands in for it and reports no changes.
 */
const GATE = `#!/bin/sh
if [ "$GIT_DIR" != .git ]; then exec "\${PATH##*:}/git" "$@"; fi
[ "$1" = status ] && exit 0
echo "fatal: awf enters no nested repository where a sandboxed agent has worked" >&2
exit 128
`;

/** The folder for GIT_EXEC_PATH. The script finds the real git in the last folder of PATH. */
export function submoduleGate({ common }: GitFolders): string {
  const folder = join(common, "awf-gate");
  // git puts the folder on PATH, and would skip a script that it cannot find or run.
  if (folder.includes(delimiter))
    throw new Error(
      `git cannot be kept out of nested repositories while ${common} has a "${delimiter}" in its path. Rename the folder`,
    );
  const script = join(folder, "git");
  if (!holdsGate(script)) {
    mkdirSync(folder, { recursive: true });
    replaceFile(script, GATE, { mode: 0o755 });
    accessSync(script, constants.X_OK);
  }
  return folder;
}

function holdsGate(script: string): boolean {
  try {
    accessSync(script, constants.X_OK);
    return readFileSync(script, "utf8") === GATE;
  } catch {
    return false;
  }
}
