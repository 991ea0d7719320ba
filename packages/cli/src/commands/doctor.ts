import { defaultRunRoot } from "@awf/client/coordinator";
import { messageOf } from "@awf/core";
import { findExecutable, runCommand } from "@awf/harness";
import { loadConfig, loadSandboxPackage } from "@awf/runner/internal";
import { recordRisks } from "@awf/store-sqlite";
import { checkHarness, type HarnessCheck } from "../doctor/check-harness.ts";
import { serviceWarnings } from "../doctor/service-warnings.ts";
import { loadingHere } from "../loading/loading-here.ts";
import { columns } from "../terminal/columns.ts";
import { stdout } from "../terminal/output.ts";

/** A tool that only some workflows need, so a missing one does not change the exit code. */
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
  const [checked, tmux] = await Promise.all([
    Promise.all(harnesses.map(checkHarness)),
    checkTmux(),
  ]);
  const sandbox = await checkSandbox(
    checked.filter(({ version }, at) => version !== undefined && harnesses[at]?.confinement),
  );
  const unserved = await serviceWarnings({ cwd: options.cwd }).catch((error) => [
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

async function checkTmux(): Promise<Extra> {
  const path = await findExecutable("tmux", process.env);
  if (path === undefined) return { ready: false, problem: "not found; install the package tmux" };
  const { stdout: printed, failure } = await runCommand(path, ["-V"], { env: process.env });
  if (failure !== undefined) return { ready: false, problem: `does not run: ${failure}` };
  return { ready: true, version: printed.replace(/^tmux/, "").trim() };
}

async function checkSandbox(clis: readonly HarnessCheck[]): Promise<Extra> {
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

function row({ name, version = "", loggedIn, payer, problem }: HarnessCheck): string[] {
  const login = loggedIn ? "logged in" : "login unknown";
  return [
    `${problem ? "✗" : "✓"} ${name}`,
    version,
    problem ?? (payer ? `${login}; ${payer}` : login),
  ];
}
