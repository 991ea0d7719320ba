import { defaultRunRoot } from "@awf/client/coordinator";
import { messageOf } from "@awf/core";
import { findExecutable, type Harness, runCommand } from "@awf/harness";
import { loadConfig, loadSandboxPackage } from "@awf/runner/internal";
import { recordRisks } from "@awf/store-sqlite";
import { loadingHere } from "../loading/loading-here.ts";
import { columns } from "../terminal/columns.ts";
import { stdout } from "../terminal/output.ts";
import { unservedWarnings } from "./unserved.ts";

interface Checked {
  readonly name: string;
  readonly found: boolean;
  readonly path?: string;
  readonly version?: string;
  /** `null` when the harness cannot say. */
  readonly loggedIn?: boolean | null;
  /** Which login pays, when there are several. */
  readonly payer?: string;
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
  const { harnesses, runRoot } = await loadConfig(options.cwd ?? process.cwd(), loadingHere());
  const [checked, tmux] = await Promise.all([Promise.all(harnesses.map(check)), checkTmux()]);
  const sandbox = await checkSandbox(
    checked.filter(({ version }, at) => version !== undefined && harnesses[at]?.confinement),
  );
  const unserved = await unservedWarnings({ cwd: options.cwd }).catch((error) => [
    `The record cannot be read: ${messageOf(error)}`,
  ]);
  const warnings = [
    ...recordRisks(runRoot ?? defaultRunRoot(options.cwd ?? process.cwd())),
    ...unserved,
  ];
  if (options.json) stdout.json([{ v: 1, harnesses: checked, tmux, sandbox, warnings }]);
  else {
    const extras = [
      extraRow("tmux", tmux, "agents in panes"),
      extraRow("sandbox", sandbox, "sandboxed agents"),
    ];
    stdout.lines(columns([...checked.map(row), ...extras]));
    stdout.lines(warnings.map((warning) => `! ${warning}`));
  }
  return checked.some(({ problem }) => problem === undefined) ? 0 : 1;
}

async function check(harness: Harness): Promise<Checked> {
  const { name } = harness;
  const cli = await harness.detect(process.env);
  if (!cli.found) return { name, found: false, problem: `not found; install it: ${cli.install}` };
  const { path, login } = cli;
  try {
    const [version, loggedIn = null, payer] = await Promise.all([
      cli.version(),
      cli.loggedIn?.(),
      cli.payer?.(),
    ]);
    const problem =
      loggedIn === false ? `not logged in${login ? `; run: ${login}` : ""}` : undefined;
    return { name, found: true, path, version, loggedIn, payer, problem };
  } catch (error) {
    return { name, found: true, path, problem: `does not run: ${messageOf(error)}` };
  }
}

async function checkTmux(): Promise<Extra> {
  const path = await findExecutable("tmux", process.env);
  if (path === undefined) return { ready: false, problem: "not found; install the package tmux" };
  const { stdout: printed, failure } = await runCommand(path, ["-V"], { env: process.env });
  if (failure !== undefined) return { ready: false, problem: `does not run: ${failure}` };
  return { ready: true, version: printed.replace(/^tmux/, "").trim() };
}

async function checkSandbox(clis: readonly Checked[]): Promise<Extra> {
  const programs = clis.flatMap(({ path }) => path ?? []);
  const lacks = await loadSandboxPackage().then(
    ({ sandboxLacks }) => sandboxLacks(process.env, programs),
    (error) => [messageOf(error)],
  );
  return lacks.length === 0 ? { ready: true } : { ready: false, problem: lacks.join(". ") };
}

function extraRow(name: string, { version = "", problem }: Extra, use: string): string[] {
  return [`${problem ? "✗" : "✓"} ${name}`, version, problem ?? `ready for ${use}`];
}

function row({ name, version = "", loggedIn, payer, problem }: Checked): string[] {
  const login = loggedIn ? "logged in" : "login unknown";
  return [
    `${problem ? "✗" : "✓"} ${name}`,
    version,
    problem ?? (payer ? `${login}; ${payer}` : login),
  ];
}
