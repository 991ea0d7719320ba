import { defaultRunRoot } from "@awf/client/coordinator";
import { loadConfig } from "@awf/runner/internal";
import { diagnose, type HarnessCheck, type ToolCheck } from "@awf/runner/internal/doctor";
import { recordRisks } from "@awf/store-sqlite";
import { loadingHere } from "../loading/loading-here.ts";
import { columns } from "../terminal/columns.ts";
import { stdout } from "../terminal/output.ts";

export async function doctor(options: {
  readonly cwd?: string;
  readonly json?: boolean;
}): Promise<number> {
  const { harnesses, runRoot } = await loadConfig(options.cwd ?? process.cwd(), loadingHere());
  const found = await diagnose(harnesses, options.cwd);
  const { harnesses: checked, tmux, sandbox } = found;
  const warnings = [
    ...recordRisks(runRoot ?? defaultRunRoot(options.cwd ?? process.cwd())),
    ...found.warnings,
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

function extraRow(name: string, { version = "", problem }: ToolCheck, use: string): string[] {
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
