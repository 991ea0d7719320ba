import { AwfError } from "@awf/core";

/** The error for workflow code that uses `wf` wrongly. */
export function misuse(message: string): AwfError {
  return new AwfError("misuse", message);
}

/**
 * Refuses unknown options. In plain JavaScript, a misspelt option would otherwise be silently
 * ignored.
 */
export function checkOptions(call: string, given: unknown, known: readonly string[]): void {
  if (typeof given !== "object" || given === null) {
    throw misuse(`${call} takes an object with: ${known.join(", ")}.`);
  }
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw misuse(`${call} has no option "${unknown}". It takes: ${known.join(", ")}.`);
  }
}
