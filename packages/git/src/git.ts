import { existsSync } from "node:fs";
import { ownEnvironment, type Variables } from "./environment.ts";
import { runToEnd } from "./run-to-end.ts";

export interface GitOptions {
  readonly cwd: string;
  /** The executable. By default, the `git` on `PATH`. */
  readonly program?: string;
  /** The whole environment. git's repository variables are removed. Defaults to this process's. */
  readonly env?: Variables;
  /** On top of `env`. These are kept even if they name a repository. */
  readonly variables?: Variables;
  /** An index file to use instead of the checkout's own. */
  readonly index?: string;
  readonly input?: string;
  readonly timeoutMs?: number;
  /** Ends git with SIGTERM, on which it removes its lock files. */
  readonly signal?: AbortSignal;
}

/** A git command failed. The message is git's own reason, in one line. */
export class GitError extends Error {
  /** Absent if git could not start, or was killed. */
  readonly exitCode: number | undefined;
  readonly stdout: string;
  readonly stderr: string;

  constructor(reason: string, result: Partial<Pick<GitError, "exitCode" | "stdout" | "stderr">>) {
    super(reason, { cause: result });
    this.name = "GitError";
    this.exitCode = result.exitCode;
    this.stdout = result.stdout ?? "";
    this.stderr = result.stderr ?? "";
  }
}

/** Runs git, and returns its output without the final line break. Rejects with a `GitError`. */
export async function git(args: readonly string[], options: GitOptions): Promise<string> {
  const { cwd, program = "git", env = process.env, variables, index, input } = options;
  const result = await runToEnd(program, args, {
    cwd,
    env: { ...ownEnvironment(env), GIT_INDEX_FILE: index, ...variables },
    input,
    timeoutMs: options.timeoutMs,
    signal: options.signal,
  });
  if (result.failure === undefined) return result.stdout;
  if (result.code === "ENOENT") {
    const reason = existsSync(cwd) ? "git is not installed, or not on PATH" : `${cwd} is gone`;
    throw new GitError(reason, result);
  }
  throw new GitError(reasonIn(result.stderr) || `git ${result.failure}`, result);
}

/** Whether git exited with an error, rather than being killed or failing to start. */
export function isErrorExit(error: unknown): error is GitError {
  return error instanceof GitError && error.exitCode !== undefined;
}

/** For a query that says "no" or "none" by exiting with 1, which gives `undefined`. */
export function unlessNone(query: Promise<string>): Promise<string | undefined> {
  return query.catch((error) => {
    if (error instanceof GitError && error.exitCode === 1) return undefined;
    throw error;
  });
}

/** Progress may come before the reason, and advice after it. */
function reasonIn(stderr: string): string | undefined {
  const lines = stderr.trim().split("\n");
  return lines.find((line) => line.startsWith("fatal: ")) ?? lines.at(-1);
}
