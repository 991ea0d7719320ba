const NAME = /^[A-Za-z0-9][A-Za-z0-9._@-]{0,127}$/;
const LONGEST_NAME = 128;
const RESERVED_KEYS = ["operator", "awf", "system", "user"];

/** Why `value` cannot be a workflow name, run id, key or stage name; `what` says which it is. */
export function nameProblem(what: string, value: unknown): string | undefined {
  if (typeof value === "string" && NAME.test(value)) return undefined;
  return `${JSON.stringify(value)} cannot be ${what}: use letters, digits and . _ @ -, start with a letter or digit, and keep to 128 characters.`;
}

/** Why `value` cannot be the key of an agent or a participant. */
export function keyProblem(value: unknown): string | undefined {
  if (typeof value === "string" && RESERVED_KEYS.includes(value.toLowerCase())) {
    return `The key "${value}" is reserved, as are all of ${RESERVED_KEYS.join(", ")}. Choose another.`;
  }
  return nameProblem("a key", value);
}

export function runRef(workflow: string, id: string): string {
  return `${workflow}/${id}`;
}

/** A bare id has no `workflow`. */
export function parseRunRef(ref: string): { readonly workflow?: string; readonly id: string } {
  const slash = ref.indexOf("/");
  return slash < 0 ? { id: ref } : { workflow: ref.slice(0, slash), id: ref.slice(slash + 1) };
}

/** The sender of the workflow's own questions. */
export const AWF = "awf";
/** The sender of what the person at the prompt types. */
export const USER = "user";

/** The event that carries a participant's reply to the workflow's code. */
export function replyEventOf(participant: string): string {
  return `${participant}:reply`;
}

/**
 * Whether `id` belongs to a request or to a question. The inbox items that end the two look alike.
 */
export function isRequestId(id: string): boolean {
  return /^\d+\.r\d+$/.test(id);
}

/** The participant whose reply an event of this name would be. */
export function replierOf(event: string): string | undefined {
  return /^(.+):reply$/.exec(event)?.[1];
}

/**
 * The full name of something that a child workflow named, such as `auth/reviewer`. `child` is the
 * qualified key of the `wf.call` around it, and is undefined at the top level.
 */
export function qualify(child: string | undefined, name: string): string {
  return child === undefined ? name : `${child}/${name}`;
}

/** The reverse of `qualify`. No name that a workflow chooses has a slash. */
export function splitQualified(qualified: string): {
  readonly child?: string;
  readonly name: string;
} {
  const slash = qualified.lastIndexOf("/");
  if (slash < 0) return { name: qualified };
  return { child: qualified.slice(0, slash), name: qualified.slice(slash + 1) };
}

/**
 * Turns a qualified name into one segment of a path or a git ref: `auth/work` becomes `auth+work`.
 * A subfolder would not work, since the parent may have a worktree, and so a git branch, named
 * `auth`. An unqualified name is unchanged. A result over 128 characters is shortened with a hash.
 */
export function pathSegmentOf(qualified: string): string {
  const flat = qualified.replaceAll("/", "+");
  if (flat.length <= LONGEST_NAME) return flat;
  const mark = `${fnv1a(flat)}++`;
  return mark + flat.slice(mark.length - LONGEST_NAME);
}

/** Written by hand, since `core` also runs where there is no `node:crypto`. */
function fnv1a(ascii: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of ascii)
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.charCodeAt(0))) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** Whether `child`, or a call inside it, chose this name. Always true if `child` is undefined. */
export function isInChild(qualified: string, child: string | undefined): boolean {
  return child === undefined || qualified.startsWith(`${child}/`);
}

/** The calls around a qualified name, innermost first, and last the workflow itself as `undefined`. */
export function childrenAround(qualified: string): (string | undefined)[] {
  const { child } = splitQualified(qualified);
  return child === undefined ? [undefined] : [child, ...childrenAround(child)];
}
