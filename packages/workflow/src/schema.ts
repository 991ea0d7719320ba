import type { JsonSchemaValue } from "./json-schema-value.ts";

/**
 * The part of a zod schema that awf's types need. It is matched by shape, because a workflow may
 * use another copy of zod than awf does. `AnySchema` accepts the other kinds of schema too.
 */
export interface Schema<Input = unknown, Output = Input> {
  /** The Standard Schema properties. */
  readonly "~standard": {
    /** Carries the schema's types for TypeScript. */
    readonly types?:
      | {
          /** What the schema accepts. */
          readonly input: Input;
          /** What the schema gives. */
          readonly output: Output;
        }
      | undefined;
  };
}

/**
 * A zod 4 schema, a TypeBox schema or a plain JSON Schema. awf recognises each by its shape, so you
 * may use your own copy of either library.
 *
 * @example
 * ```ts
 * const verdict = z.object({ approved: z.boolean() });
 * // A JSON Schema that is not `as const` has the type that you give it, or else `unknown`.
 * const fromFile: AnySchema<{ approved: boolean }> = JSON.parse(readFileSync("v.json", "utf8"));
 * ```
 */
export interface AnySchema<Input = unknown, Output = Input> extends JsonSchemaKeywords {
  /** The Standard Schema properties, which a zod schema has. */
  readonly "~standard"?: Schema<Input, Output>["~standard"];
}

/**
 * JSON Schema's keywords. Their values are `unknown`, because zod has methods with some of these
 * names.
 */
type JsonSchemaKeywords = {
  readonly [Keyword in
    | `$${"schema" | "id" | "ref" | "defs" | "comment"}`
    | `${"all" | "any" | "one"}Of`
    | `${"min" | "max"}${"imum" | "Length" | "Items" | "Properties"}`
    | `exclusive${"Min" | "Max"}imum`
    | `${"additional" | "pattern" | "unevaluated"}Properties`
    | ("type" | "enum" | "const" | "not" | "if" | "then" | "else" | "definitions")
    | ("properties" | "required" | "propertyNames" | "dependentRequired" | "dependentSchemas")
    | ("items" | "prefixItems" | "uniqueItems" | "contains" | "pattern" | "format" | "multipleOf")
    | ("title" | "description" | "default" | "examples")
    | ("nullable" | "example" | "discriminator" | "deprecated" | "readOnly" | "writeOnly")
    // TypeBox's `Any` and `Unsafe` have no other keys.
    | ("~kind" | "~unsafe")]?: unknown;
};

/** The type of the values that a schema accepts. */
export type InputOf<S extends AnySchema> = TypesOf<S>["input"];
/** The type of the values that a schema gives, with its defaults filled in. */
export type OutputOf<S extends AnySchema> = TypesOf<S>["output"];

/** TypeBox 0.34 is tested first, because its index signature would match the later tests too. */
type TypesOf<S extends AnySchema> = S extends {
  readonly static: unknown;
  readonly params: unknown[];
}
  ? Sides<S["static"], S["static"]>
  : Required<S> extends { readonly "~standard": unknown }
    ? NonNullable<NonNullable<S["~standard"]>["types"]>
    : Sides<JsonSchemaValue<S, "input", S>, JsonSchemaValue<S, "output", S>>;

interface Sides<Input, Output> {
  readonly input: Input;
  readonly output: Output;
}
