import { nearestName } from "./nearest-name.ts";

export interface KnownFields {
  readonly names: readonly string[];
  /** Advice for common wrong names that are not typos of the right one. */
  readonly advice?: Readonly<Record<string, string>>;
}

/** A warning for each field of `given` that awf ignores. `what` names the object. */
export function unknownFieldWarnings(what: string, given: object, known: KnownFields): string[] {
  const { names, advice = {} } = known;
  return Object.keys(given)
    .filter((field) => !names.includes(field))
    .map((field) => {
      const { name, isTypo } = nearestName(field, names);
      const guess = isTypo
        ? `Did you mean \`${name}\`?`
        : `The nearest that awf knows is \`${name}\`, of: ${names.join(", ")}.`;
      const next = Object.hasOwn(advice, field) ? advice[field] : guess;
      return `${what} has an unknown field \`${field}\`, which is ignored. ${next}`;
    });
}
