import { messageOf } from "@awf/core";
import { findExecutable, runCommand } from "@awf/harness";
import { loadSandboxPackage } from "../sandboxing/sandbox-package.ts";
import type { HarnessCheck } from "./check-harness.ts";

/** A tool that only some workflows need. */
export interface ToolCheck {
  readonly ready: boolean;
  readonly version?: string;
  readonly problem?: string;
}

export async function checkTmux(): Promise<ToolCheck> {
  const path = await findExecutable("tmux", process.env);
  if (path === undefined) return { ready: false, problem: "not found; install the package tmux" };
  const { stdout: printed, failure } = await runCommand(path, ["-V"], { env: process.env });
  if (failure !== undefined) return { ready: false, problem: `does not run: ${failure}` };
  return { ready: true, version: printed.replace(/^tmux/, "").trim() };
}

export async function checkSandbox(clis: readonly HarnessCheck[]): Promise<ToolCheck> {
  const programs = clis.flatMap(({ path }) => path ?? []);
  const lacks = await loadSandboxPackage().then(
    ({ sandboxLacks }) => sandboxLacks(process.env, programs),
    (error) => [messageOf(error)],
  );
  return lacks.length === 0 ? { ready: true } : { ready: false, problem: lacks.join(". ") };
}
