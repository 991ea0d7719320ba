import { basename, dirname } from "node:path";
import { AwfError } from "@awf/core";
import type { NotifyOn } from "@awf/workflow";
import * as z from "zod";
import { parseQuietHours } from "./quiet-hours.ts";
import { type Destination, FORMATS, type Target } from "./target.ts";

const EVERY_ON = ["question", "message", "post", "held", "failed", "completed"] as const;
const DEFAULT_ON: readonly NotifyOn[] = EVERY_ON.filter((on) => on !== "message");
const QUIET = 'must be two different times of day, such as "23:00-07:00"';

// No message shows the value that it refuses, since that may be a secret.
const oneOf = (choices: readonly string[]) => `must be one of ${choices.join(", ")}`;
const text = z.string("must be a string");

const common = {
  on: z
    .array(z.enum(EVERY_ON, oneOf(EVERY_ON)), 'must be a list, such as ["question", "failed"]')
    .min(1, "is empty, so nothing would be sent")
    .optional(),
  quiet: z
    .string(QUIET)
    .transform(parseQuietHours)
    .refine((hours) => hours !== undefined, QUIET)
    .optional(),
};

const SCHEMAS = {
  url: fields({
    url: text
      .refine(
        (url) => isUnset(url) || isHttp(url),
        "must be a URL that starts with https:// or http://",
      )
      .optional(),
    format: z.enum(FORMATS, oneOf(FORMATS)).default("json"),
    headers: z
      .record(
        z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
        text
          .trim()
          .regex(/^[\t -~]*$/, "must be one line of ASCII")
          .optional(),
        "must map the names of HTTP headers to their values",
      )
      .default({}),
  }),
  command: fields({
    command: z
      .array(
        text.optional(),
        'must be a list of a program and its arguments, such as ["./tell.sh"]',
      )
      .refine((words) => words.length > 0 && words[0] !== "", "must start with a program"),
  }),
  desktop: fields({ desktop: z.literal(true, "must be true") }),
  send: fields({
    send: z.custom<Extract<Destination, { kind: "function" }>["send"]>(
      (send) => typeof send === "function",
      "must be a function",
    ),
  }),
};

type Given = z.output<(typeof SCHEMAS)[keyof typeof SCHEMAS]>;

/** The `notify` of the configuration in `file`. Throws `usage` on one that is wrong. */
export function checkTargets(notify: unknown, file: string): Target[] {
  if (!Array.isArray(notify)) throw wrong([], file, "must be a list of targets, such as [{ url }]");
  const counts = new Map<string, number>();
  const numbered = (name: string): string => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${name} ${counts.get(name)}`;
  };
  return Array.from(notify, (entry, index) => {
    const given = parse(entry, index, file);
    const destination = destinationOf(given, entry, dirname(file));
    return {
      name: `notify[${index}] (${labelOf(destination)})`,
      on: given.on ?? DEFAULT_ON,
      quiet: given.quiet,
      destination,
      identity: numbered(JSON.stringify(identityOf(destination))),
      fallbackKey: numbered(
        "format" in given ? given.format : "command" in given ? "command" : "other",
      ),
    };
  });
}

function fields<Shape extends z.ZodRawShape>(own: Shape) {
  const shape = { ...own, ...common };
  const known = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `has no option "${issue.keys[0]}". Its options are ${known}`
        : undefined,
  });
}

function parse(entry: unknown, index: number, file: string): Given {
  const [schema, ...others] = Object.entries(SCHEMAS).flatMap(([field, schema]) =>
    field in Object(entry) ? [schema] : [],
  );
  if (!schema || others.length > 0)
    throw wrong([index], file, "must have exactly one of url, command, desktop and send");
  const { data, error } = schema.safeParse(entry);
  if (data) return data;
  const [issue] = error.issues;
  const path = issue?.code === "invalid_key" ? issue.path.slice(0, -1) : (issue?.path ?? []);
  throw wrong([index, ...path], file, issue?.message ?? "is wrong");
}

function wrong(path: readonly PropertyKey[], file: string, problem: string): AwfError {
  return new AwfError(
    "usage",
    `\`${z.core.toDotPath(["notify", ...path])}\` in ${file} ${problem}.`,
  );
}

function destinationOf(given: Given, entry: unknown, cwd: string): Destination {
  if ("desktop" in given) return { kind: "desktop" };
  if ("send" in given) return { kind: "function", send: given.send.bind(entry) };
  if ("command" in given) {
    const words = given.command.filter((word) => word !== undefined);
    return words.length < given.command.length
      ? { kind: "unset", field: "command" }
      : { kind: "command", words, cwd };
  }
  const { url, format } = given;
  if (url === undefined || isUnset(url)) return { kind: "unset", field: "url" };
  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(given.headers)) {
    if (value === undefined || isUnset(value)) return { kind: "unset", field: `${name} header` };
    headers[name] = value;
  }
  return { kind: "url", url, format, headers };
}

/**
 * A template literal turns a missing variable into "undefined", and anyone can read
 * ntfy.sh/undefined.
 */
function isUnset(value: string): boolean {
  return value === "" || /(?<![a-z])undefined(?![a-z])/i.test(value);
}

function isHttp(url: string): boolean {
  return URL.canParse(url) && /^https?:$/.test(new URL(url).protocol);
}

function labelOf(destination: Destination): string {
  if (destination.kind === "url") return new URL(destination.url).host;
  return destination.kind === "command" ? basename(destination.words[0] ?? "") : destination.kind;
}

/**
 * A function's source is left out, so that fixing the function does not lose its pending
 * notifications.
 */
function identityOf(destination: Destination): readonly string[] {
  if (destination.kind === "url") return [destination.kind, destination.format, destination.url];
  return [destination.kind, ...(destination.kind === "command" ? destination.words : [])];
}
