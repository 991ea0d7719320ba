import { messageOf } from "@awf/core";
import type { Harness } from "@awf/harness";
import { checkHarness, type HarnessCheck } from "./check-harness.ts";
import { checkSandbox, checkTmux, type ToolCheck } from "./check-tools.ts";
import { serviceWarnings } from "./service-warnings.ts";

export type { HarnessCheck, ToolCheck };

export interface Diagnosis {
  readonly harnesses: readonly HarnessCheck[];
  readonly tmux: ToolCheck;
  readonly sandbox: ToolCheck;
  readonly warnings: readonly string[];
}

/** Finds out what the workflows of the project in `cwd` can run on. It asks no model. */
export async function diagnose(
  harnesses: readonly Harness[],
  cwd: string | undefined,
): Promise<Diagnosis> {
  const [checked, tmux] = await Promise.all([
    Promise.all(harnesses.map(checkHarness)),
    checkTmux(),
  ]);
  const sandbox = await checkSandbox(
    checked.filter(({ version }, at) => version !== undefined && harnesses[at]?.confinement),
  );
  const warnings = await serviceWarnings({ cwd }).catch((error) => [
    `The record cannot be read: ${messageOf(error)}`,
  ]);
  return { harnesses: checked, tmux, sandbox, warnings };
}
