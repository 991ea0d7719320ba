import { homedir } from "node:os";
import { resolve } from "node:path";

/** `AWF_HOME`, or else `~/.awf`. */
export function awfHome(env: Readonly<Record<string, string | undefined>> = process.env): string {
  return env.AWF_HOME ? resolve(env.AWF_HOME) : resolve(env.HOME || homedir(), ".awf");
}

export function defaultRunRoot(cwd: string): string {
  return resolve(cwd, ".awf", "runs");
}

/** The project whose default run root is `runRoot`, if it is one. */
export function projectAbove(runRoot: string): string | undefined {
  const above = resolve(runRoot, "..", "..");
  return defaultRunRoot(above) === runRoot ? above : undefined;
}
