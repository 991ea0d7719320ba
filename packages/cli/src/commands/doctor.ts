import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { awfHome } from "@awf/client/coordinator";
import { messageOf } from "@awf/core";
import { findExecutable, type Harness } from "@awf/harness";
import { loadConfig } from "../loading/load-config.ts";
import { loadSandboxPackage } from "../sandboxing/sandbox-package.ts";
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

/** Something that only some workflows need, so its lack does not change the exit code. */
interface Extra {
  readonly ready: boolean;
  readonly version?: string;
  readonly problem?: string;
}

export async function doctor(options: {
  readonly cwd?: string;
  readonly json?: boolean;
}): Promise<number> {
  const base = process.cwd();
  const { harnesses } = await loadConfig(options.cwd ?? base, { base, home: awfHome(process.env) });
  const [checked, tmux, sandbox] = await Promise.all([
    Promise.all(harnesses.map(check)),
    checkTmux(),
    checkSandbox(),
  ]);
  if (options.json) stdout.json([{ v: 1, harnesses: checked, tmux, sandbox }]);
  else {
    const extras = [
      extraRow("tmux", tmux, "agents in panes"),
      extraRow("sandbox", sandbox, "sandboxed agents"),
    ];
    stdout.lines(columns([...checked.map(row), ...extras]));
  }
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

async function checkTmux(): Promise<Extra> {
  const path = await findExecutable("tmux", process.env);
  if (path === undefined) return { ready: false, problem: "not found; install the package tmux" };
  try {
    const { stdout: printed } = await promisify(execFile)(path, ["-V"]);
    return { ready: true, version: printed.replace(/^tmux/, "").trim() };
  } catch (error) {
    return { ready: false, problem: `does not run: ${messageOf(error).trim()}` };
  }
}

async function checkSandbox(): Promise<Extra> {
  const lacks = await loadSandboxPackage().then(
    ({ sandboxLacks }) => sandboxLacks(process.env),
    (error) => [messageOf(error)],
  );
  return lacks.length === 0 ? { ready: true } : { ready: false, problem: lacks.join(". ") };
}

function extraRow(name: string, { version = "", problem }: Extra, use: string): string[] {
  return [`${problem ? "✗" : "✓"} ${name}`, version, problem ?? `ready for ${use}`];
}

function row({ name, version = "", loggedIn, problem }: Checked): string[] {
  return [
    `${problem ? "✗" : "✓"} ${name}`,
    version,
    problem ?? (loggedIn ? "logged in" : "login unknown"),
  ];
}
