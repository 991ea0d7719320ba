import { awfHome } from "@awf/client/coordinator";
import { messageOf } from "@awf/core";
import type { Harness } from "@awf/harness";
import { loadConfig } from "../loading/load-config.ts";
import { columns } from "../terminal/columns.ts";
import { stdout } from "../terminal/output.ts";

interface Checked {
  readonly name: string;
  readonly found: boolean;
  readonly path?: string;
  readonly version?: string;
  /** `null` when the harness cannot say. */
  readonly loggedIn?: boolean | null;
  /** What stands in the way of using it, with the next step. */
  readonly problem?: string;
}

export async function doctor(options: {
  readonly cwd?: string;
  readonly json?: boolean;
}): Promise<number> {
  const base = process.cwd();
  const { harnesses } = await loadConfig(options.cwd ?? base, { base, home: awfHome(process.env) });
  const checked = await Promise.all(harnesses.map(check));
  if (options.json) stdout.json([{ v: 1, harnesses: checked }]);
  else stdout.lines(columns(checked.map(row)));
  return checked.some(({ problem }) => problem === undefined) ? 0 : 1;
}

async function check(harness: Harness): Promise<Checked> {
  const { name } = harness;
  const cli = await harness.detect(process.env);
  if (!cli.found) return { name, found: false, problem: `not found; install it: ${cli.install}` };
  const { path, login } = cli;
  try {
    const [version, loggedIn = null] = await Promise.all([cli.version(), cli.loggedIn?.()]);
    const problem =
      loggedIn === false ? `not logged in${login ? `; run: ${login}` : ""}` : undefined;
    return { name, found: true, path, version, loggedIn, problem };
  } catch (error) {
    return { name, found: true, path, problem: `does not run: ${messageOf(error)}` };
  }
}

function row({ name, version = "", loggedIn, problem }: Checked): string[] {
  return [
    `${problem ? "✗" : "✓"} ${name}`,
    version,
    problem ?? (loggedIn ? "logged in" : "login unknown"),
  ];
}
