import type { OperationOutcome } from "../entries.ts";
import type { OperationState } from "../state.ts";
import type { Json } from "../values/json.ts";
import type { CheckFailure } from "./checks.ts";

/** The latest result that the agent has handed back, unless a failed check has withdrawn it. */
export function handedBack(operation: OperationState | undefined): { value: Json } | undefined {
  return operation?.result ?? operation?.earlierResult;
}

/** The agent's result, if it is still to be checked. */
export function uncheckedResult(
  operation: OperationState | undefined,
): { value: Json } | undefined {
  return operation?.check && !operation.check.passed ? handedBack(operation) : undefined;
}

/**
 * The outcome that the record has settled, however the operation ends. A result is settled if it
 * needs no check or has passed its check. The operation is `blocked` if the check is broken or has
 * no tries left.
 */
export function settledOutcome(
  operation: OperationState | undefined,
): OperationOutcome | undefined {
  const { check } = operation ?? {};
  const result = handedBack(operation);
  if (result && (!check || check.passed)) {
    const { command, passed } = check ?? {};
    const hasCheck = command !== undefined && { check: { command, ...passed } };
    return { kind: "answered", value: result.value, ...hasCheck };
  }
  if (!check?.failure) return undefined;
  const { failure, failures, tries } = check;
  if (failure.result !== "broken" && failures < tries) return undefined;
  return { kind: "blocked", reason: describeFailure(failure, failures) };
}

/** Words a failed check as an outcome's `reason`. The check's output follows the first line. */
export function describeFailure(
  { result, command, output }: Pick<CheckFailure, "result" | "command" | "output">,
  tries = 1,
): string {
  const after = tries > 1 ? ` after ${tries} tries` : "";
  if (result === "unchanged") return `no file was changed${after}, and \`mustChange\` is set`;
  const check = command === undefined ? "`mustChange`" : `the check \`${command}\``;
  const what = result === "broken" ? "could not run" : `${after && "still "}failed${after}`;
  return `${check} ${what}${output ? `:\n${output}` : ", with no output"}`;
}
