import type { RunState } from "@awf/core";
import { worktreePath } from "@awf/core/internal";
import { hashOf } from "../replay/hash.ts";

/**
 * Hashes a call's args, so that they can be compared without being stored. They need not be JSON,
 * because a child may be handed an agent. Returns nothing if they cannot be compared, as when they
 * hold a cycle.
 */
export function hashOfArgs(
  args: unknown,
  { worktrees }: RunState,
  cwd: string,
): string | undefined {
  // A project or a worktree that has moved is still the same one.
  const places = [...worktrees.values()].map((it) => [worktreePath(cwd, it), it.key] as const);
  const withoutPlaces = (text: string): string =>
    [...places.sort(([a], [b]) => b.length - a.length), [cwd, ""] as const].reduce(
      (rest, [path, key]) => rest.replaceAll(path, `<${key}>`),
      text,
    );
  const comparable = (_name: string, value: unknown): unknown => {
    if (typeof value === "string") return withoutPlaces(value);
    if (typeof value === "bigint") return String(value);
    if (value instanceof Map || value instanceof Set) return [...value];
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    // A replay may give a caught error back as another class, or with its message cut.
    if (value instanceof Error) return "Error";
    // An instance of a class, such as an API's client, may hold anything.
    if (value.constructor && value.constructor !== Object) return value.constructor.name;
    if ("hooks" in value && "run" in value && "id" in value) return value.id;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  };
  try {
    return hashOf(JSON.stringify(args, comparable));
  } catch {
    return undefined;
  }
}
