import { regexes } from "zod/v4/core";

/** A Standard Schema issue, with what zod adds to it. */
export interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[];
  readonly code?: string;
  readonly expected?: string;
  /** Of a union: the issues of each member. */
  readonly errors?: readonly (readonly Issue[])[];
}

interface Found extends Issue {
  readonly path: readonly PropertyKey[];
}

/** With a zone, so that the text means the same on whichever machine replays it. */
const ISO_DATES = [regexes.date, regexes.datetime({ offset: true })];
export const ISO_DATE_FORM = "ISO 8601, such as 2030-01-31T09:00:00Z";

/**
 * JSON has no dates, so ISO text stands in for one wherever the schema wants a `Date`. Gives a copy
 * of `input` with those turned into dates, or `input` itself if `issues` point at none.
 */
export function withDates(input: unknown, issues: readonly Issue[]): unknown {
  const dates = nearest(issues, input, []).filter((issue) => isDateAsText(issue, input));
  if (dates.length === 0) return input;
  const root = { value: structuredClone(input) };
  for (const { path } of dates) {
    const keys = ["value", ...path];
    const owner = valueAt(root, keys.slice(0, -1)) as object;
    Reflect.set(owner, keys.at(-1) ?? "", new Date(String(valueAt(input, path))));
  }
  return root.value;
}

/** Each starts with its path. */
export function problemsOf(issues: readonly Issue[], input: unknown): string[] {
  return nearest(issues, input, []).map(({ path, message, ...issue }) => {
    const words = wantsDate(issue) ? `expected a date in ${ISO_DATE_FORM}` : message;
    return `${path.map(String).join(".") || "(the value)"}: ${words}`;
  });
}

/** All that zod says of a union is "Invalid input", so its issue gives way to its nearest member's. */
function nearest(issues: readonly Issue[], input: unknown, base: readonly PropertyKey[]): Found[] {
  return issues.flatMap((issue) => {
    const keys = (issue.path ?? []).map((part) => (typeof part === "object" ? part.key : part));
    const path = [...base, ...keys];
    const members = (issue.errors ?? []).map((errors) => nearest(errors, input, path));
    if (members.length === 0) return [{ ...issue, path }];

    const faultsOf = (member: Found[]) => member.filter((it) => !isDateAsText(it, input));
    const isWrongAsAWhole = (it: Found): boolean =>
      it.path.length === path.length && ["invalid_type", "invalid_value"].includes(it.code ?? "");
    const [best] = members
      .filter((member) => !faultsOf(member).some(isWrongAsAWhole))
      .sort((a, b) => distance(faultsOf(a)) - distance(faultsOf(b)));
    if (best) return best;
    const wanted = new Set(
      members.flat().map(({ message }) => /expected ([^,]+)/.exec(message)?.[1]),
    );
    const message = wanted.has(undefined) ? issue.message : `expected ${[...wanted].join(" or ")}`;
    return [{ code: "invalid_type", message, path }];
  });
}

/** A wrong literal usually tags another member, so it counts for more than any missing field. */
function distance(faults: readonly Issue[]): number {
  return faults.reduce((sum, { code }) => sum + (code === "invalid_value" ? 100 : 1), 0);
}

function wantsDate({ code, expected }: Pick<Issue, "code" | "expected">): boolean {
  return code === "invalid_type" && expected === "date";
}

function isDateAsText(issue: Found, input: unknown): boolean {
  const text = wantsDate(issue) && valueAt(input, issue.path);
  return typeof text === "string" && ISO_DATES.some((form) => form.test(text));
}

function valueAt(input: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce<unknown>((value, key) => Reflect.get(Object(value), key), input);
}
