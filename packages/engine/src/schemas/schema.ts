import type { Json } from "@awf/core";
import { nestingProblem } from "@awf/core/internal";
import type { AnySchema } from "@awf/workflow";
import { type $ZodType, type $ZodTypes, type JSONSchema, toJSONSchema } from "zod/v4/core";
import { ISO_DATE_FORM, takingIsoDates } from "./dates.ts";
import { type Issue, problemsOf } from "./issues.ts";
import { JsonSchemaChecker } from "./json-schema/checker.ts";
import { ANNOTATIONS, isNode, type Node } from "./json-schema/keywords.ts";
import { InvalidSchema, isTypeBox } from "./json-schema/normalise.ts";
import { misuse } from "./misuse.ts";

/** The part of JSON Schema that awf reads. */
export interface JsonSchema {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly default?: Json;
  readonly const?: Json;
  readonly enum?: readonly Json[];
  readonly anyOf?: readonly JsonSchema[];
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
}

export type Parsed =
  | { readonly ok: true; readonly value: unknown }
  /** Each problem starts with its path. */
  | { readonly ok: false; readonly problems: readonly string[] };

/** The Standard Schema interface, which every copy of zod 4 implements. */
interface Standard {
  validate(value: unknown): Validation | Promise<Validation>;
  readonly jsonSchema?: { input(options: object): object };
}

type Validation = { readonly value?: unknown; readonly issues?: readonly Issue[] };

const checkers = new WeakMap<object, Standard>();
const descriptions = new WeakMap<object, JsonSchema>();

/**
 * Throws `misuse` unless `schema` is a valid schema. `what` is the subject of the error message.
 */
export function checkSchema(what: string, schema: unknown): asserts schema is AnySchema {
  standardOf(schema, what);
}

/** The one place that tells the kinds of schema apart. */
function standardOf(schema: unknown, what = "The schema"): Standard {
  const standard = (schema as AnySchema | null | undefined)?.["~standard"] as Standard | undefined;
  if (typeof standard?.validate === "function") {
    if (standard.jsonSchema || "_zod" in (schema as object)) return standard;
    throw misuse(`${what} is from zod 3. Import \`z\` from "@awf/workflow", or install zod 4.`);
  }
  if (!isNode(schema) || isFieldList(schema)) {
    throw misuse(
      `${what} must be a zod schema, such as z.object({ summary: z.string() }), a TypeBox schema, or a JSON Schema, such as { type: "object", properties: { summary: { type: "string" } } }.`,
    );
  }
  try {
    const checker = checkers.get(schema) ?? new JsonSchemaChecker(schema);
    checkers.set(schema, checker);
    return checker;
  } catch (error) {
    if (!(error instanceof InvalidSchema)) throw error;
    throw misuse(`${what} is not a valid JSON Schema: ${error.message}.`);
  }
}

/** Whether `schema` is a bare list of fields, which JSON Schema would read as "anything". */
function isFieldList(schema: Node): boolean {
  const entries = Object.entries(schema);
  if (entries.length === 0 || isTypeBox(schema)) return false;
  return (
    entries.every(([key]) => ANNOTATIONS.includes(key)) ||
    entries.every(([, field]) => isNode(field) && "_zod" in field)
  );
}

/** The schema of one field of an object's schema. */
export function fieldSchemaOf(schema: AnySchema, name: string): AnySchema | undefined {
  if (!checkers.has(schema)) return (schema as { shape?: Record<string, AnySchema> }).shape?.[name];
  const { properties, $defs } = jsonSchemaOf(schema) as JsonSchema & Pick<AnySchema, "$defs">;
  return { ...properties?.[name], $defs };
}

export async function parse(schema: AnySchema, input: unknown): Promise<Parsed> {
  return parsedOf(await validate(schema, input));
}

/** Like `parse`, but synchronous. `what` names the value in an error message. */
export function parseAtOnce(what: string, schema: AnySchema, input: unknown): Parsed {
  const validation = validate(schema, input);
  if (!(validation instanceof Promise)) return parsedOf(validation);
  validation.catch(() => undefined);
  throw misuse(`The schema of ${what} cannot have an async check, since nothing awaits it.`);
}

function validate(schema: AnySchema, input: unknown): Validation | Promise<Validation> {
  return standardOf(takingIsoDates(schema)).validate(input);
}

function parsedOf({ value, issues }: Validation): Parsed {
  return issues ? { ok: false, problems: problemsOf(issues) } : { ok: true, value };
}

/**
 * Like `parse`, on a copy of a recorded value. An old record may hold a value that exceeds the
 * nesting limit. Such a value is still accepted, unless reading it overflows the stack.
 */
export async function parseStored(schema: AnySchema, what: string, stored: Json): Promise<Parsed> {
  try {
    return await parse(schema, structuredClone(stored));
  } catch (error) {
    const problem = error instanceof RangeError && nestingProblem(what, stored);
    if (problem) return { ok: false, problems: [problem] };
    throw error;
  }
}

/** The JSON Schema of the schema's input, not of its output. */
export function jsonSchemaOf(schema: AnySchema): JsonSchema {
  // Cached, because zod is slow at this and each turn needs it several times.
  const described = descriptions.get(schema) ?? describe(schema);
  descriptions.set(schema, described);
  return described;
}

function describe(schema: AnySchema): JsonSchema {
  const { jsonSchema } = standardOf(schema);
  const lenient = { unrepresentable: "any", override: describeDate } as const;
  const described = jsonSchema
    ? jsonSchema.input({ target: "draft-2020-12", libraryOptions: lenient })
    : toJSONSchema(schema as $ZodType, { io: "input", ...lenient });
  const { $schema: _dialect, ...rest } = JSON.parse(JSON.stringify(described));
  return rest;
}

function describeDate(node: { zodSchema: $ZodTypes; jsonSchema: JSONSchema.BaseSchema }): void {
  const { def } = node.zodSchema._zod;
  const { jsonSchema } = node;
  if (def.type !== "date") return;
  // `z.coerce.date()` takes numbers too.
  if (!def.coerce) jsonSchema.type = "string";
  const { description } = jsonSchema;
  jsonSchema.description = description ? `${description} (${ISO_DATE_FORM})` : ISO_DATE_FORM;
}
