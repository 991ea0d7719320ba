import type { JsonSchemaValue } from "./json-schema-value.ts";

/**
 * What awf needs of a zod schema, by shape: the workflow's zod may be another copy than awf's.
 * `AnySchema` takes the other kinds of schema too.
 */
export interface Schema<Input = unknown, Output = Input> {
  readonly "~standard": {
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
}

/**
 * A zod 4 schema, a TypeBox schema or a plain JSON Schema. Each is known by its shape, since the
 * workflow's copy of a library may be another than awf's.
 *
 * @example
 * const verdict = z.object({ approved: z.boolean() });
 * const withTypeBox = Type.Object({ approved: Type.Boolean() });
 * // A JSON Schema that is not `as const` has the type that you give it, or else `unknown`.
 * const fromFile: AnySchema<{ approved: boolean }> = JSON.parse(text);
 */
export interface AnySchema<Input = unknown, Output = Input> extends JsonSchemaKeywords {
  readonly "~standard"?: Schema<Input, Output>["~standard"];
}

/** The values are `unknown` because zod has methods with some of these names. */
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
    // All that TypeBox's `Any` and `Unsafe` have.
    | ("~kind" | "~unsafe")]?: unknown;
};

/** What the schema accepts. */
export type InputOf<S extends AnySchema> = TypesOf<S>["input"];
/** What the schema gives, with its defaults filled in. */
export type OutputOf<S extends AnySchema> = TypesOf<S>["output"];

/** TypeBox 0.34 comes first, because its index signature has every key. */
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
