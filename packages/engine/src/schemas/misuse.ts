import { AwfError } from "@awf/core";

/** Makes `tsc` refuse a list of names that lacks an option of the type `Given`. */
type Complete<Given, Name> = [Exclude<keyof Given & string, Name>] extends [never]
  ? unknown
  : { readonly lacks: Exclude<keyof Given & string, Name> };

/** The error for workflow code that uses `wf` wrongly. */
export function misuse(message: string): AwfError {
  return new AwfError("misuse", message);
}

/**
 * Refuses unknown options. In plain JavaScript, a misspelt option would otherwise be silently
 * ignored.
 */
export function checkOptions<Given, const Name extends string>(
  call: string,
  given: Given,
  known: readonly Name[] & NoInfer<Complete<Given, Name>>,
): void {
  if (typeof given !== "object" || given === null) {
    throw misuse(`${call} takes an object with: ${known.join(", ")}.`);
  }
  const unknown = Object.keys(given).find((name) => !known.some((it) => it === name));
  if (unknown !== undefined) {
    throw misuse(`${call} has no option "${unknown}". It takes: ${known.join(", ")}.`);
  }
}
