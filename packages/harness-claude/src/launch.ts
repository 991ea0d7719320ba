// What claude is started with, both headless and in a pane.
import type { Environment, SessionOptions } from "@awf/harness";

/** Without this, `@name` in a prompt would send that file to the model. */
export const ENV: Environment = { CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1" };

export type Target =
  | { readonly kind: "new" | "resume"; readonly id: string }
  | { readonly kind: "fork"; readonly id: string; readonly from: string };

export function sessionFlags(target: Target, { model, effort }: SessionOptions): string[] {
  return [
    ...targetFlags(target),
    ...(model === undefined ? [] : [`--model=${model}`]),
    ...(effort === undefined ? [] : [`--effort=${effort}`]),
  ];
}

function targetFlags(target: Target): string[] {
  if (target.kind === "resume") return [`--resume=${target.id}`];
  const copying = target.kind === "fork" ? [`--resume=${target.from}`, "--fork-session"] : [];
  return [...copying, `--session-id=${target.id}`];
}
