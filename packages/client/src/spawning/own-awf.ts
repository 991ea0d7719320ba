import { lstatSync, realpathSync } from "node:fs";

/** How to start the `awf` command. */
export interface AwfCommand {
  readonly node: string;
  /** The path of the command's script. */
  readonly awf: string;
}

/** Process-wide, because it says what this process is. The command sets it once, as it starts. */
let script: string | undefined;

/** Says that this process is the `awf` command, started as `path`. */
export function declareOwnAwf(path: string): void {
  script = path;
}

/** How to start this same awf. `undefined` in a program that only uses awf's packages. */
export function ownAwf(): AwfCommand | undefined {
  if (script === undefined) return undefined;
  const stats = lstatSync(script, { throwIfNoEntry: false });
  // Resolve a symlinked script, which may last only as long as this shell. Keep a symlinked folder,
  // which survives an upgrade.
  const awf = stats?.isSymbolicLink() ? realpathSync(script) : script;
  return stats && { node: process.execPath, awf };
}

/** As `ownAwf`, for code that only the command runs. Its script may since have been deleted. */
export function thisAwf(): AwfCommand {
  return ownAwf() ?? { node: process.execPath, awf: process.argv[1] ?? "" };
}
