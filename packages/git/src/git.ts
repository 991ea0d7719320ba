export interface GitOptions {
  readonly cwd: string;
  /** The executable. By default, the `git` on `PATH`. */
  readonly program?: string;
  /** The whole environment. By default, this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Another index file than the checkout's own. */
  readonly index?: string;
  readonly input?: string;
  readonly timeoutMs?: number;
}

/** What git printed, less its last line end. Rejects with git's own reason, in one line. */
export async function git(args: readonly string[], options: GitOptions): Promise<string> {
  const { cwd, program = "git", env = process.env, index, input, timeoutMs } = options;
  // Slow to load, and most commands run no git.
  const { execa } = await import("execa");
  const result = await execa(program, args, {
    cwd,
    env: index === undefined ? env : { ...env, GIT_INDEX_FILE: index },
    extendEnv: false,
    timeout: timeoutMs,
    ...(input === undefined ? { stdin: "ignore" } : { input }),
    reject: false,
    // awf handles signals itself, and a checkout that is killed halfway would be taken for whole.
    cleanup: false,
  });
  if (!result.failed) return result.stdout;
  const reason = reasonIn(result.stderr ?? "") || result.originalMessage || result.shortMessage;
  throw new Error(reason, { cause: result });
}

/** Progress may come before the reason, and advice after it. */
function reasonIn(stderr: string): string | undefined {
  const lines = stderr.trim().split("\n");
  return lines.find((line) => line.startsWith("fatal: ")) ?? lines.at(-1);
}
