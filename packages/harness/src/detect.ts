import { findProgram } from "@awf/files/internal";
import type { Detection, Environment } from "./contract.ts";
import { HarnessError } from "./harness-error.ts";
import { withoutCallerMarkers } from "./processes/caller-markers.ts";
import { runCommand } from "./run-command.ts";

/** For `open`: the CLI's path. Rejects with a `HarnessError` that says how to install it. */
export async function requireCli(name: string, detection: Promise<Detection>): Promise<string> {
  const cli = await detection;
  if (cli.found) return cli.path;
  const reason = `${name} is not on PATH. Install it with: ${cli.install}`;
  throw new HarnessError({ reason, retryable: false });
}

/** The absolute path of the first executable file called `name` on `env.PATH`. */
export async function findExecutable(name: string, env: Environment): Promise<string | undefined> {
  return findProgram(name, env);
}

/**
 * Implements `Harness.detect` for a CLI with one of `names`, tried in order. `version()` gives the
 * number that `--version` prints, or rejects with a `HarnessError`.
 */
export async function detectCli(
  cli: { readonly names: readonly string[]; readonly install: string },
  env: Environment,
): Promise<Detection> {
  for (const name of cli.names) {
    const path = await findExecutable(name, env);
    if (path !== undefined) return { found: true, path, version: () => readVersion(path, env) };
  }
  return { found: false, install: cli.install };
}

async function readVersion(path: string, env: Environment): Promise<string> {
  const { stdout, failure } = await runCommand(path, ["--version"], {
    env: withoutCallerMarkers(env),
  });
  if (failure === undefined) return /\d+\.\d+[\w.+-]*/.exec(stdout)?.[0] ?? stdout.trim();
  throw new HarnessError({ reason: `\`${path} --version\` failed: ${failure}`, retryable: false });
}
