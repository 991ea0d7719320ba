import { AwfError } from "@awf/core";

/** The options of each member of the union `Given`. A type that says nothing, such as `unknown`, has none. */
type OptionOf<Given> = Given extends object ? keyof Given & string : never;

/** Makes `tsc` refuse a list of names that lacks an option of the type `Given`. */
type Complete<Given, Name> = [Exclude<OptionOf<Given>, Name>] extends [never]
  ? unknown
  : { readonly lacks: Exclude<OptionOf<Given>, Name> };

/** The error for workflow code that uses `wf` wrongly. */
export function misuse(message: string): AwfError {
  return new AwfError("misuse", message);
}

/**
 * Refuses unknown options. In plain JavaScript, a misspelt option would otherwise be silently
 * ignored. `tsc` refuses a `known` that is not exactly the options of `given`'s type.
 */
export const checkOptions: <Given, const Name extends OptionOf<Given>>(
  call: string,
  given: Given,
  known: readonly Name[] & NoInfer<Complete<Given, Name>>,
) => void = checkOptionNames;

/** Like `checkOptions`, for a list that is computed, and so is not compared with a type. */
export function checkOptionNames(call: string, given: unknown, known: readonly string[]): void {
  if (typeof given !== "object" || given === null) {
    throw misuse(`${call} takes an object with: ${known.join(", ")}.`);
  }
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw misuse(`${call} has no option "${unknown}". It takes: ${known.join(", ")}.`);
  }
}
