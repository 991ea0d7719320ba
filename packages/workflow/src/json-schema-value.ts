/**
 * The type of the values that a JSON Schema describes, read from the schema's literal type. TypeBox
 * 1 schemas have such types too. Whatever cannot be read is `unknown`.
 *
 * `Side` is `"input"` or `"output"`. `Root` is the schema whose definitions a `$ref` refers to.
 */
export type JsonSchemaValue<S, Side, Root> = S extends { readonly nullable: true }
  ? Described<S, Side, Root> | null
  : Described<S, Side, Root>;

type Described<S, Side, Root> = S extends { readonly "~unsafe": infer Value }
  ? Value
  : S extends { readonly $ref: infer Ref }
    ? Referred<Ref, Side, S extends { readonly $defs: object } ? S : Root>
    : S extends { readonly const: infer Value }
      ? Value
      : S extends { readonly enum: readonly (infer Value)[] }
        ? Value
        : S extends { readonly properties: object; readonly type: infer Name }
          ? Named<Name, S, Side, Root>
          : S extends Choice<infer Member>
            ? JsonSchemaValue<Member, Side, Root>
            : S extends { readonly allOf: infer Members }
              ? Every<Members, Side, Root>
              : S extends { readonly type: infer Name }
                ? Named<Name, S, Side, Root>
                : unknown;

type Choice<Member> = { readonly anyOf: readonly Member[] } | { readonly oneOf: readonly Member[] };

type Referred<Ref, Side, Root> = Root extends
  | { readonly $defs: infer Defs }
  | { readonly definitions: infer Defs }
  ? (Ref extends `#/${string}/${infer Name}` ? Name : Ref) extends infer Name extends keyof Defs
    ? JsonSchemaValue<Defs[Name], Side, Root>
    : unknown
  : unknown;

type Every<Members, Side, Root> = Members extends readonly [infer First, ...infer Rest]
  ? JsonSchemaValue<First, Side, Root> & Every<Rest, Side, Root>
  : unknown;

interface Scalars {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type Named<Name, S, Side, Root> = Name extends readonly (infer Each)[]
  ? Named<Each, S, Side, Root>
  : Name extends keyof Scalars
    ? Scalars[Name]
    : Name extends "array"
      ? ListOf<S, Side, Root>
      : Name extends "object"
        ? ObjectOf<S, Side, Root>
        : unknown;

type ListOf<S, Side, Root> = S extends { readonly prefixItems: unknown }
  ? unknown[]
  : S extends { readonly items: infer Items }
    ? Items extends readonly unknown[]
      ? { -readonly [Index in keyof Items]: JsonSchemaValue<Items[Index], Side, Root> }
      : JsonSchemaValue<Items, Side, Root>[]
    : unknown[];

type ObjectOf<S, Side, Root> = S extends { readonly properties: infer Fields }
  ? WithFields<Fields, Present<S, Fields, Side>, Side, Root>
  : S extends { readonly patternProperties: infer Patterns }
    ? Record<string, JsonSchemaValue<Patterns[keyof Patterns], Side, Root>>
    : S extends { readonly additionalProperties: infer Rest }
      ? Record<string, JsonSchemaValue<Rest, Side, Root>>
      : Record<string, unknown>;

type WithFields<Fields, Keys, Side, Root> = Flat<
  { [Key in keyof Fields & Keys]: JsonSchemaValue<Fields[Key], Side, Root> } & {
    [Key in Exclude<keyof Fields, Keys>]?: JsonSchemaValue<Fields[Key], Side, Root>;
  }
>;

type Flat<Value> = { [Key in keyof Value]: Value[Key] } & {};

/**
 * The required fields. A field with a default is optional in the input, and present in the output.
 */
type Present<S, Fields, Side> = S extends { readonly "~kind": string }
  ? Exclude<keyof Fields, KeysWith<Fields, { readonly "~optional": true }>>
  : Side extends "input"
    ? Exclude<RequiredKeys<S>, KeysWith<Fields, { readonly default: unknown }>>
    : RequiredKeys<S> | KeysWith<Fields, { readonly default: unknown }>;

type RequiredKeys<S> = S extends { readonly required: readonly (infer Key)[] }
  ? string extends Key
    ? never
    : Key
  : never;

type KeysWith<Fields, Mark> = {
  [Key in keyof Fields]: Fields[Key] extends Mark ? Key : never;
}[keyof Fields];
