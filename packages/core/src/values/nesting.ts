import { LIMITS } from "../limits.ts";

/**
 * Returns a message if `value` nests arrays and objects deeper than the limit. This does not
 * recurse, so call it before anything that does: a schema, `structuredClone` or `JSON.stringify`.
 */
export function nestingProblem(what: string, value: unknown): string | undefined {
  const levels: { readonly owner?: object; readonly unread: unknown[] }[] = [{ unread: [value] }];
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    if (level.unread.length === 0) levels.pop();
    const item = level.unread.pop();
    // Skip a cycle. The code that turns the value into JSON reports that mistake.
    if (!isContainer(item) || levels.some(({ owner }) => owner === item)) continue;
    if (levels.length > LIMITS.nestingLevels) return tooDeep(what);
    levels.push({ owner: item, unread: Object.values(item) });
  }
  return undefined;
}

export function tooDeep(what: string): string {
  return `${what} must be nested no deeper than the limit of ${LIMITS.nestingLevels} levels. Flatten it, or write it to a file and pass the path.`;
}

/** An object with `toJSON` is not searched, since its JSON does not come from its fields. */
function isContainer(item: unknown): item is object {
  if (typeof item !== "object" || item === null) return false;
  return !("toJSON" in item && typeof item.toJSON === "function");
}
