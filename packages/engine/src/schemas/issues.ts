import { ISO_DATE_FORM } from "./dates.ts";

/** A Standard Schema issue, with what zod adds to it. */
export interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[];
  readonly code?: string;
  readonly expected?: string;
  /** For a union, the issues of each member. */
  readonly errors?: readonly (readonly Issue[])[];
}

interface Found extends Issue {
  readonly path: readonly PropertyKey[];
}

/** One line for each problem, starting with its path. */
export function problemsOf(issues: readonly Issue[]): string[] {
  return nearest(issues, []).map(({ path, message, expected }) => {
    const words = expected === "date" ? `expected a date in ${ISO_DATE_FORM}` : message;
    return `${path.map(String).join(".") || "(the value)"}: ${words}`;
  });
}

/** zod says only "Invalid input" for a union, so report the issues of the member that fits best. */
function nearest(issues: readonly Issue[], base: readonly PropertyKey[]): Found[] {
  return issues.flatMap((issue) => {
    const keys = (issue.path ?? []).map((part) => (typeof part === "object" ? part.key : part));
    const path = [...base, ...keys];
    const members = (issue.errors ?? []).map((errors) => nearest(errors, path));
    if (members.length === 0) return [{ ...issue, path }];

    const isWrongAsAWhole = (it: Found): boolean =>
      it.path.length === path.length && ["invalid_type", "invalid_value"].includes(it.code ?? "");
    const [best] = members
      .filter((member) => !member.some(isWrongAsAWhole))
      .sort((a, b) => distance(a) - distance(b));
    if (best) return wrongTag(members) ?? best;
    return [{ code: "invalid_type", message: eitherOf(members.flat()) ?? issue.message, path }];
  });
}

/**
 * Reports a discriminator that matches no member. The best member's issue alone would hide the
 * other choices.
 */
function wrongTag(members: readonly Found[][]): Found[] | undefined {
  const tags = members.map((member) => {
    const [tag, another] = member.filter(({ code }) => code === "invalid_value");
    return another ? undefined : tag;
  });
  const [first] = tags;
  const isSameField = (tag?: Found): tag is Found =>
    tag?.path.map(String).join(".") === first?.path.map(String).join(".");
  if (!first || !tags.every(isSameField)) return undefined;
  const message = eitherOf(tags);
  return message ? [{ ...first, message }] : undefined;
}

function eitherOf(faults: readonly Issue[]): string | undefined {
  const wanted = new Set(faults.map(({ message }) => /expected ([^,]+)/.exec(message)?.[1]));
  return wanted.has(undefined) ? undefined : `expected ${[...wanted].join(" or ")}`;
}

/**
 * A wrong literal usually means that another member was intended, so it weighs more than any
 * missing field.
 */
function distance(faults: readonly Issue[]): number {
  return faults.reduce((sum, { code }) => sum + (code === "invalid_value" ? 100 : 1), 0);
}
