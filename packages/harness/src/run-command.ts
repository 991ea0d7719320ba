import type { Environment } from "./contract.ts";

const PATIENCE_MS = 20_000;

export interface CommandOptions {
  /** The whole environment: nothing of this process's is added. */
  readonly env: Environment;
  readonly cwd?: string;
  /** Written to its standard input, which is then closed. */
  readonly input?: string;
  /** When to kill it. The default is 20 seconds. */
  readonly timeoutMs?: number;
}

export interface CommandResult {
  /** What it printed, whether or not it failed. */
  readonly stdout: string;
  /** Why it failed, in its own words if it gave any. Absent when it exited with 0. */
  readonly failure?: string;
}

/**
 * Runs a short command to its end, with no shell. Never rejects.
 *
 * @example
 * const { stdout, failure } = await runCommand(path, ["auth", "status"], { env });
 */
export async function runCommand(
  program: string,
  args: readonly string[],
  { env, cwd, input = "", timeoutMs = PATIENCE_MS }: CommandOptions,
): Promise<CommandResult> {
  let deadline: NodeJS.Timeout | undefined;
  let late: string | undefined;
  try {
    // Slow to load, and most commands of awf's run no other.
    const { execa } = await import("execa");
    // `cleanup` would listen for signals, which awf handles itself.
    const settings = { extendEnv: false, reject: false, cleanup: false } as const;
    const child = execa(program, args, { env, cwd, input, ...settings });
    // execa's own timeout goes on waiting while a wrapper script's child holds the output open.
    deadline = setTimeout(() => {
      late = `it did not end within ${timeoutMs / 1000}s`;
      child.kill("SIGKILL");
      for (const output of [child.stdout, child.stderr]) output.destroy();
    }, timeoutMs);
    const { stdout = "", stderr = "", failed, shortMessage } = await child;
    return failed ? { stdout, failure: late ?? (stderr.trim() || shortMessage) } : { stdout };
  } catch (error) {
    return { stdout: "", failure: String(error) };
  } finally {
    clearTimeout(deadline);
  }
}
