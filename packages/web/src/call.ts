import type { IncomingMessage, ServerResponse } from "node:http";
import type { Client, RecordOptions } from "@awf/client";
import type { Caller } from "./admission.ts";
import { HttpRefusal, usage } from "./responses.ts";

/** Room for the largest event, with JSON's escapes. */
const BODY_BYTES = 1024 * 1024;

/** An API request that has been let in. */
export interface Call {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly url: URL;
  readonly caller: Caller;
  readonly client: Client;
  /** What the client was made with. */
  readonly record: RecordOptions;
  /** Aborts when the caller leaves or the server closes. */
  readonly signal: AbortSignal;
}

interface Kinds {
  text: string;
  "text?": string | undefined;
  "count?": number | undefined;
  "flag?": boolean | undefined;
  /** In a body, where `flag?` is for a query. */
  "boolean?": boolean | undefined;
  "json?": unknown;
}

type Shape = Readonly<Record<string, keyof Kinds>>;
type Fields<Of extends Shape> = { -readonly [Name in keyof Of]: Kinds[Of[Name]] };

export function queryOf<const Of extends Shape>({ url }: Call, shape: Of): Fields<Of> {
  return fieldsOf(Object.fromEntries(url.searchParams), shape);
}

export async function bodyOf<const Of extends Shape>(call: Call, shape: Of): Promise<Fields<Of>> {
  if (call.url.search !== "") throw usage("A POST takes its fields in a JSON body, not the query.");
  const bytes = await readBody(call);
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw usage(`The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
  if (typeof body !== "object" || body === null || Array.isArray(body))
    throw usage(`The body is a JSON object, with: ${Object.keys(shape).join(", ")}.`);
  return fieldsOf({ ...body }, shape);
}

/** Only the fields in `shape` get through, so a caller can never choose the record. */
function fieldsOf<Of extends Shape>(given: Record<string, unknown>, shape: Of): Fields<Of> {
  const stray = Object.keys(given).find((name) => !Object.hasOwn(shape, name));
  if (stray !== undefined) {
    const known = Object.keys(shape).join(", ") || "none";
    throw usage(`There is no field ${JSON.stringify(stray)} here. The fields: ${known}.`);
  }
  const fields = Object.entries(shape).map(([name, kind]) => [name, read(name, kind, given[name])]);
  return Object.fromEntries(fields);
}

function read(name: string, kind: keyof Kinds, value: unknown): unknown {
  if (kind === "json?") return value;
  if (value === undefined || value === null) {
    if (kind === "text") throw usage(`\`${name}\` is needed.`);
    return undefined;
  }
  if (kind === "boolean?") {
    if (typeof value === "boolean") return value;
    throw usage(`\`${name}\` must be true or false.`);
  }
  if (typeof value !== "string") throw usage(`\`${name}\` must be a string.`);
  if (kind === "count?") {
    if (/^\d{1,15}$/.test(value)) return Number(value);
    throw usage(`\`${name}\` is a whole number, not ${JSON.stringify(value)}.`);
  }
  if (kind === "flag?") {
    if (/^(1|true|0|false|)$/.test(value)) return value !== "0" && value !== "false";
    throw usage(`\`${name}\` is 1 or 0, not ${JSON.stringify(value)}.`);
  }
  return value;
}

/** What comes past the limit is dropped, not cut off, so that the sender gets to read the refusal. */
function readBody({ request, signal }: Call): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new HttpRefusal(413, "too-large", "The body is over 1 MiB."));
    if (Number(request.headers["content-length"]) > BODY_BYTES) return refuse();
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > BODY_BYTES) refuse();
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", reject);
  });
}
