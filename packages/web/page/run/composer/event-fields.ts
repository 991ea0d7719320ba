/** One input of an event's form. */
export interface Field {
  /** Absent when the field is the whole of the data. */
  readonly name?: string;
  readonly kind: "text" | "number" | "choice" | "json";
  readonly required: boolean;
  /** A required field that is left empty is sent as `null`. */
  readonly nullable: boolean;
  /** The values that a `choice` field offers, each as JSON. */
  readonly choices: readonly string[];
  readonly description?: string;
}

/** What is typed in each field, by its name. */
export type Typed = Readonly<Record<string, string>>;

interface Schema {
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly anyOf?: readonly Schema[];
  readonly default?: unknown;
  readonly description?: string;
}

/** The form's fields for an event's JSON Schema. A type with no simple input is entered as JSON. */
export function fieldsOf(given: unknown): Field[] {
  const schema: Schema = Object(given);
  const { properties, required = [] } = schema;
  if (!properties) return [fieldOf(undefined, schema, schema.type !== undefined)];
  return Object.entries(properties).map(([name, part]) =>
    fieldOf(name, part, required.includes(name) && Object(part).default === undefined),
  );
}

function fieldOf(name: string | undefined, schema: Schema, required: boolean): Field {
  const types = Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [];
  const ways: readonly Schema[] = schema.anyOf ?? (types.length > 0 ? types : [schema]);
  const [only, ...others] = ways.filter(({ type }) => type !== "null");
  const nullable = ways.some(({ type }) => type === "null");
  const base = { name, required, nullable, choices: [], description: schema.description };
  if (!only || others.length > 0) return { ...base, kind: "json" };

  const plain = only.type === "boolean" ? [true, false] : undefined;
  const values = only.enum ?? (only.const === undefined ? plain : [only.const]);
  if (values) return { ...base, kind: "choice", choices: values.map((it) => JSON.stringify(it)) };
  if (only.type === "string") return { ...base, kind: "text" };
  return { ...base, kind: only.type === "number" || only.type === "integer" ? "number" : "json" };
}

export function typedIn(typed: Typed, { name = "" }: Field): string {
  return (Object.hasOwn(typed, name) && typed[name]) || "";
}

/** The event's data. Throws an error that names the field which cannot be read. */
export function dataOf(fields: readonly Field[], typed: Typed): unknown {
  const [first] = fields;
  if (first && first.name === undefined) return valueIn(first, typedIn(typed, first));
  const values = fields.map((field) => [field.name, valueIn(field, typedIn(typed, field))]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

function valueIn({ name = "data", kind, required, nullable }: Field, text: string): unknown {
  if ((kind === "text" ? text : text.trim()) === "") {
    if (required && !nullable) throw new Error(`Fill in "${name}".`);
    return required ? null : undefined;
  }
  if (kind === "text") return text;
  if (kind === "number") {
    if (Number.isFinite(Number(text))) return Number(text);
    throw new Error(`"${name}" takes a number, such as 2.5.`);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`"${name}" takes JSON, such as ["a"] or {"ok":true}.`);
  }
}
