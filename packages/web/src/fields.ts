import { z } from "zod";
import type { Call } from "./call.ts";
import { HttpRefusal, usage } from "./responses.ts";

/** Room for the largest event, with JSON's escapes. */
const BODY_BYTES = 1024 * 1024;

// Each message is the rest of a sentence that starts with the field's name.

export const text: z.ZodType<string> = z.string({
  error: ({ input }) => (input === undefined || input === null ? "is needed" : "must be a string"),
});

/**
 * A body's string or list of strings. An empty list is refused, since an absent field may mean all.
 */
export const texts: z.ZodType<string[]> = z.union(
  [z.string().transform((one) => [one]), z.array(z.string()).min(1, "must name at least one")],
  "must be a string, or a list of strings",
);

/** A body may say `null` for a field that it leaves out. */
export function optional<Value>(field: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return field
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

export const json: z.ZodType<unknown> = z.unknown().optional();

/** For a JSON body. A query uses `flag`. */
export const boolean: z.ZodType<boolean> = z.boolean("must be true or false");

/** In a query. */
export const flag: z.ZodType<boolean> = z
  .enum(["1", "true", "", "0", "false"], expecting("1 or 0"))
  .transform((value) => value !== "0" && value !== "false");

/** In a query. */
export const count: z.ZodType<number> = z
  .string("is needed")
  .regex(/^\d{1,15}$/, expecting("a whole number"))
  .transform(Number);

export function oneOf<const Choice extends string>(...choices: Choice[]): z.ZodType<Choice> {
  return z.enum(choices, expecting(choices.join(" or ")));
}

function expecting(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `is ${what}, not ${JSON.stringify(input)}` };
}

type Shape = Readonly<Record<string, z.ZodType>>;
type Fields<Of extends Shape> = { -readonly [Name in keyof Of]: z.output<Of[Name]> };

export function queryOf<Of extends Shape>({ req }: Call, shape: Of): Fields<Of> {
  return fieldsOf(Object.fromEntries(new URL(req.url).searchParams), shape);
}

/** The body is JSON whatever its content type says, so that `curl -d` is enough. */
export async function bodyOf<Of extends Shape>(call: Call, shape: Of): Promise<Fields<Of>> {
  if (new URL(call.req.url).search !== "")
    throw usage("A POST takes its fields in a JSON body, not the query.");
  const bytes = await readBody(call);
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw usage(`The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
  return fieldsOf(body, shape);
}

/** Refuses any field that is not in `shape`, so a caller can never pass `cwd` or `runRoot`. */
function fieldsOf<Of extends Shape>(given: unknown, shape: Of): Fields<Of> {
  const parsed = z.strictObject(shape).safeParse(given);
  if (parsed.success) return parsed.data as Fields<Of>;
  const { issues } = parsed.error;
  const known = Object.keys(shape).join(", ") || "none";
  // Report an unknown field first: a misspelt field also shows up as a missing one.
  const [stray] = issues.flatMap((issue) => (issue.code === "unrecognized_keys" ? issue.keys : []));
  if (stray !== undefined)
    throw usage(`There is no field ${JSON.stringify(stray)} here. The fields: ${known}.`);
  const wrong = issues.find(({ path }) => path.length > 0);
  if (wrong) throw usage(`\`${String(wrong.path[0])}\` ${wrong.message}.`);
  throw usage(`The body is a JSON object, with: ${known}.`);
}

/**
 * Reads and drops whatever is over the limit, so that the sender can go on to read the refusal.
 * hono's `bodyLimit` stops reading, which would keep a closing server waiting for a slow sender.
 */
function readBody({ env: { incoming, signal } }: Call): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new HttpRefusal(413, "too-large", "The body is over 1 MiB."));
    if (Number(incoming.headers["content-length"]) > BODY_BYTES) return refuse();
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > BODY_BYTES) refuse();
      else chunks.push(chunk);
    });
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
    incoming.on("error", reject);
  });
}
