import { AwfError, type Json, type JsonObject } from "@awf/core";
import type { JsonSchema } from "./schema.ts";

export interface Field {
  readonly name: string;
  /** `json` is for any value that none of the other types describes. */
  readonly type: "string" | "number" | "integer" | "boolean" | "enum" | "array" | "json";
  readonly required: boolean;
  readonly nullable: boolean;
  readonly description?: string;
  readonly choices?: readonly Json[];
  readonly default?: Json;
  /** The element type of an array. */
  readonly item?: Field;
}

const PLAIN_TYPES = ["string", "number", "integer", "boolean", "array"] as const;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** The fields of an object schema, in order. None for any other schema. */
export function describeFields(schema: JsonSchema): Field[] {
  return Object.entries(schema.properties ?? {}).map(([name, property]) =>
    describeField(name, property, schema.required?.includes(name) ?? false),
  );
}

export function describeField(name: string, schema: JsonSchema, required: boolean): Field {
  const all = schema.anyOf ?? [schema.type].flat().map((type) => ({ ...schema, type }));
  const forms = all.filter(({ type }) => type !== "null");
  const [only] = forms;
  const base = {
    name,
    required,
    nullable: forms.length < all.length,
    description: schema.description ?? only?.description,
    default: schema.default,
  };
  const choices = forms.map((form) => form.enum ?? (form.const === undefined ? [] : [form.const]));
  if (only && choices.every((values) => values.length > 0)) {
    return { ...base, type: "enum", choices: choices.flat() };
  }
  const type = (forms.length === 1 && PLAIN_TYPES.find((plain) => plain === only?.type)) || "json";
  if (type !== "array") return { ...base, type };
  return { ...base, type, item: describeField(name, only?.items ?? {}, true) };
}

/**
 * Reads `--name value` flags into the object that `schema` describes. A value that does not parse
 * as its type stays text, so that the schema refuses it and names its path. Throws `usage` on a
 * wrong flag.
 */
export function readFields(
  schema: JsonSchema,
  flags: readonly (readonly [name: string, value: string | null])[],
): JsonObject {
  const fields = describeFields(schema);
  const values = new Map<string, Json>();
  for (const [flag, text] of flags) {
    const negated = text === null && !find(fields, flag) && flag.startsWith("no-");
    const field = find(fields, negated ? flag.slice(3) : flag);
    if (!field || (negated && field.type !== "boolean")) {
      const known = fields.map(({ name }) => `--${name}`).join(", ") || "none";
      throw new AwfError("usage", `There is no flag --${flag}. The flags are: ${known}.`);
    }
    if (text === null && field.type !== "boolean") {
      throw new AwfError("usage", `--${flag} needs a value.`);
    }
    const earlier = values.get(field.name);
    const value = text === null ? !negated : readValue(field, text);
    if (earlier === undefined) values.set(field.name, value);
    else if (field.type === "array") values.set(field.name, [earlier, value].flat() as Json);
    else throw new AwfError("usage", `--${flag} is given twice, and takes one value.`);
  }
  return Object.fromEntries(values);
}

export function readValue(field: Field, text: string): Json {
  if (field.nullable && text === "null") return null;
  switch (field.type) {
    case "string":
      return text;
    case "number":
    case "integer":
      return DECIMAL.test(text.trim()) ? Number(text) : text;
    case "boolean":
      return /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : text;
    case "enum":
      return field.choices?.find((choice) => String(choice) === text) ?? text;
    case "array": {
      const whole = jsonOrText(text);
      return Array.isArray(whole) ? whole : [field.item ? readValue(field.item, text) : text];
    }
    case "json":
      return jsonOrText(text);
  }
}

/** `--dry-run` names `dryRun` and `dry_run` too. */
function find(fields: readonly Field[], flag: string): Field | undefined {
  const bare = (name: string): string => name.replace(/[-_]/g, "").toLowerCase();
  return (
    fields.find(({ name }) => name === flag) ?? fields.find(({ name }) => bare(name) === bare(flag))
  );
}

function jsonOrText(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
