import type { Environment } from "./contract.ts";

const TIMEOUT_MS = 20_000;

export interface CommandOptions {
  /** The whole environment: nothing of this process's is added. */
  readonly env: Environment;
  readonly cwd?: string;
  /** Written to its standard input, which is then closed. */
  readonly input?: string;
  /** When to kill the command. The default is 20 seconds. */
  readonly timeoutMs?: number;
}

export interface CommandResult {
  /** The standard output, whether or not the command failed. */
  readonly stdout: string;
  /** Why the command failed: its standard error, if it wrote any. Absent after exit code 0. */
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
  { env, cwd, input = "", timeoutMs = TIMEOUT_MS }: CommandOptions,
): Promise<CommandResult> {
  let deadline: NodeJS.Timeout | undefined;
  let late: string | undefined;
  try {
    // execa is slow to load, and most awf commands start no program.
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
