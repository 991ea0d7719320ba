import { AwfError } from "@awf/core";

/** The workflow's code used `wf` wrongly. */
export function misuse(message: string): AwfError {
  return new AwfError("misuse", message);
}

/** JavaScript has no compiler to catch a misspelt option, which would be ignored in silence. */
export function checkOptions(call: string, given: unknown, known: readonly string[]): void {
  if (typeof given !== "object" || given === null) {
    throw misuse(`${call} takes an object with: ${known.join(", ")}.`);
  }
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw misuse(`${call} has no option "${unknown}". It takes: ${known.join(", ")}.`);
  }
}
