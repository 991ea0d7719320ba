import type { Environment } from "../contract.ts";
import { findExecutable } from "../detect.ts";
import { HarnessError } from "../harness-error.ts";
import { runCommand } from "../run-command.ts";

const OLDEST = "3.2";
const INSTALL = "Install it with `apt install tmux` or `brew install tmux`.";
const TIMEOUT_MS = 30_000;

export interface TmuxServer {
  /** The executable, as `findTmux` gives it. */
  readonly tmux: string;
  /** The path of the server's socket. */
  readonly socket: string;
}

export interface TmuxResult {
  readonly ok: boolean;
  /** What tmux printed, or why it failed. */
  readonly output: string;
}

/** The path of tmux. Rejects with a `HarnessError` when `env.PATH` has none, or one too old. */
export async function findTmux(env: Environment): Promise<string> {
  const refuse = (problem: string) => {
    const reason = `An agent in a pane needs tmux ${OLDEST} or later, ${problem}. ${INSTALL}`;
    return new HarnessError({ reason, retryable: false });
  };
  const tmux = await findExecutable("tmux", env);
  if (tmux === undefined) throw refuse("and there is none on PATH");
  const { ok, output } = await execute(tmux, ["-V"], {});
  if (!ok) throw refuse(`and \`${tmux} -V\` failed: ${output}`);
  // A build from tmux's repository has no number.
  const version = /^tmux (\d+\.\d+)/.exec(output)?.[1] ?? OLDEST;
  if (version.localeCompare(OLDEST, "en", { numeric: true }) >= 0) return tmux;
  throw refuse(`and ${tmux} is ${version}`);
}

/** Runs commands in one go, up to the first that fails. Never rejects. */
export function runTmux(
  { tmux, socket }: TmuxServer,
  commands: readonly (readonly string[])[],
  options: Invocation = {},
): Promise<TmuxResult> {
  // tmux treats a semicolon at the end of any word as the end of the command, so escape it.
  const words = commands.flatMap((command) => [";", ...command.map((w) => w.replace(/;$/, "\\;"))]);
  return execute(tmux, ["-u", "-f", "/dev/null", "-S", socket, ...words.slice(1)], options);
}

interface Invocation {
  readonly input?: string;
  /** A server that the commands start keeps this environment. */
  readonly env?: Environment;
}

async function execute(
  tmux: string,
  args: string[],
  { input, env = {} }: Invocation,
): Promise<TmuxResult> {
  const options = { cwd: "/", env, input, timeoutMs: TIMEOUT_MS };
  const { stdout, failure } = await runCommand(tmux, args, options);
  return { ok: failure === undefined, output: failure ?? stdout.trimEnd() };
}
