import { messageOf } from "@awf/core";

/** A schema, or an object of any other kind. */
export type Node = Record<string, unknown>;

export function isNode(value: unknown): value is Node {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export const TYPES: readonly string[] = [
  "object",
  "array",
  "string",
  "number",
  "integer",
  "boolean",
  "null",
];

/** Returns what is wrong with a keyword's value, or nothing if the value is valid. */
type Rule = (value: unknown) => string | undefined;

const must = (wanted: string, fits: (value: unknown) => boolean): Rule => {
  return (value) => (fits(value) ? undefined : `must be ${wanted}`);
};
const isNames = (value: unknown): boolean =>
  Array.isArray(value) && value.every((name) => typeof name === "string");
const isFilledList = (value: unknown): boolean => Array.isArray(value) && value.length > 0;

const anything: Rule = () => undefined;
const text = must("text", (value) => typeof value === "string");
const number = must("a number", Number.isFinite);
const count = must("a whole number from 0", (it) => Number.isInteger(it) && Number(it) >= 0);
const schemaList = must("a list of schemas", isFilledList);
const schemaMap = must("an object of schemas", isNode);

/** Advice for the types that TypeBox has and JSON lacks. */
const IN_PLACE_OF = new Map<unknown, string>([
  ["Date", '. For a date, use a string with the format "date-time"'],
  ["RegExp", ". Use a string with a `pattern`"],
  ["undefined", ". For a field that may be missing, use Type.Optional"],
]);

const type: Rule = (value) => {
  const names = [value].flat();
  if (names.length > 0 && names.every((name) => TYPES.includes(name as string))) return undefined;
  const advice = IN_PLACE_OF.get(value) ?? "";
  return `is ${JSON.stringify(value)}, and must be one of ${TYPES.join(", ")}${advice}`;
};

const pattern: Rule = (value) => {
  if (typeof value !== "string") return "must be a regular expression as text, with no flags";
  try {
    new RegExp(value, "u");
    return undefined;
  } catch (error) {
    return `is wrong: ${messageOf(error)}`;
  }
};

/** The keywords of draft 2020-12 that describe values, in the order in which awf writes them. */
export const KEYWORDS: Readonly<Record<string, Rule>> = {
  type,
  title: text,
  description: text,
  default: anything,
  examples: must("a list", Array.isArray),
  const: anything,
  enum: must("a list of values", isFilledList),
  format: text,
  pattern,
  minLength: count,
  maxLength: count,
  minimum: number,
  maximum: number,
  exclusiveMinimum: number,
  exclusiveMaximum: number,
  multipleOf: must("a number above 0", (value) => Number.isFinite(value) && Number(value) > 0),
  properties: schemaMap,
  required: must('a list of names on the object, such as ["summary"]', isNames),
  patternProperties: (value) =>
    schemaMap(value) ??
    Object.keys(value as Node)
      .map(pattern)
      .find(Boolean),
  additionalProperties: anything,
  unevaluatedProperties: anything,
  propertyNames: anything,
  minProperties: count,
  maxProperties: count,
  dependentRequired: must(
    "an object of lists of names",
    (value) => isNode(value) && Object.values(value).every(isNames),
  ),
  dependentSchemas: schemaMap,
  prefixItems: schemaList,
  items: anything,
  unevaluatedItems: anything,
  minItems: count,
  maxItems: count,
  uniqueItems: must("true or false", (value) => typeof value === "boolean"),
  contains: anything,
  minContains: count,
  maxContains: count,
  allOf: schemaList,
  anyOf: schemaList,
  oneOf: schemaList,
  not: anything,
  if: anything,
  // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own name, and nothing awaits this.
  then: anything,
  else: anything,
  $ref: text,
};

/** The keywords that constrain nothing. */
export const ANNOTATIONS: readonly string[] = ["title", "description", "default", "examples"];

/** The keywords for the remaining properties or items, where `false` means "no more". */
export const HOLDS_REST: readonly string[] = [
  "additionalProperties",
  "unevaluatedProperties",
  "items",
  "unevaluatedItems",
];
export const HOLDS_ONE: readonly string[] = [
  ...HOLDS_REST,
  ...["propertyNames", "contains", "not", "if", "then", "else"],
];
export const HOLDS_LIST: readonly string[] = ["prefixItems", "allOf", "anyOf", "oneOf"];
export const HOLDS_MAP: readonly string[] = ["properties", "patternProperties", "dependentSchemas"];

/**
 * Keywords that are allowed but dropped, because nothing needs them once each `$ref` is resolved.
 */
export const LEFT_OUT: readonly string[] = [
  ...["$schema", "$id", "$anchor", "$comment", "$defs", "definitions"],
  ...["readOnly", "writeOnly", "deprecated", "example", "discriminator", "xml", "externalDocs"],
  ...["contentEncoding", "contentMediaType", "contentSchema"],
];

/** `node` with the keywords of draft 7 and OpenAPI 3.0 spelt as in draft 2020-12. */
export function modernised(node: Node): Node {
  const { additionalItems, dependencies, nullable: _readLater, ...modern } = node;
  if (Array.isArray(node.items)) {
    modern.prefixItems = node.items.length > 0 ? node.items : undefined;
    modern.items = additionalItems;
  }
  if (isNode(dependencies)) {
    const those = (lists: boolean): Node =>
      Object.fromEntries(
        Object.entries(dependencies).filter(([, it]) => Array.isArray(it) === lists),
      );
    modern.dependentRequired = those(true);
    modern.dependentSchemas = those(false);
  }
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof node[flag] !== "boolean") continue;
    modern[flag] = node[flag] ? node[bound] : undefined;
    if (node[flag]) modern[bound] = undefined;
  }
  if (node.pattern instanceof RegExp && /^u?$/.test(node.pattern.flags)) {
    modern.pattern = node.pattern.source;
  }
  if (typeof modern.pattern === "string" && pattern(modern.pattern)) {
    modern.pattern = forUnicodeFlag(modern.pattern);
  }
  return modern;
}

/**
 * Rewrites a pattern for the `u` flag, which the validator sets. That flag refuses `[\w-.]`, and
 * needless escapes such as `\-`.
 */
function forUnicodeFlag(source: string): string {
  return source.replace(/\\([wds])-|\\(.)/gi, (whole, set?: string, escaped = "") => {
    if (set) return `\\${set}\\x2d`;
    if (escaped === "-") return "\\x2d";
    return /[ !"#%&',:;<=>@_`~]/.test(escaped) ? escaped : whole;
  });
}
