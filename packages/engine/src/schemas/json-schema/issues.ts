import type { OutputUnit } from "@cfworker/json-schema";
import type { Issue } from "../issues.ts";
import type { Node } from "./keywords.ts";
import { keysOf } from "./references.ts";

/** Keywords that fail only because a nested keyword did, which has an error of its own. */
const WRAPPERS = [
  ...["properties", "patternProperties", "additionalProperties", "unevaluatedProperties"],
  ...["items", "prefixItems", "unevaluatedItems", "allOf", "$ref", "if", "dependentSchemas"],
];

/** What each keyword expects, where `%` is its value. */
const EXPECTED: Readonly<Record<string, string>> = {
  const: "%",
  format: "text in the format %",
  pattern: "text that matches %",
  minLength: "a length of at least %",
  maxLength: "a length of at most %",
  minimum: "at least %",
  maximum: "at most %",
  exclusiveMinimum: "more than %",
  exclusiveMaximum: "less than %",
  multipleOf: "a multiple of %",
  minItems: "% or more items",
  maxItems: "% or fewer items",
};

export interface Checked {
  readonly value: unknown;
  readonly schema: Node;
  /** The schema that a node's `$ref` names. */
  referred(node: Node): Node | undefined;
}

/**
 * Converts the validator's flat list of errors to zod's form, in which a union's errors are grouped
 * by member.
 */
export function issuesOf(errors: readonly OutputUnit[], checked: Checked, skipped = 0): Issue[] {
  // The error of a `false` schema has no location in the schema, so use that of the previous error.
  const queue = errors.map((error, at) =>
    error.keyword === "false" && error.keywordLocation === error.instanceLocation
      ? { ...error, keywordLocation: errors[at - 1]?.keywordLocation ?? "#" }
      : error,
  );
  const issues: Issue[] = [];
  for (let error = queue.shift(); error; error = queue.shift()) {
    if (WRAPPERS.includes(error.keyword)) continue;
    const keys = keysOf(error.instanceLocation);
    const issue = describe(error, keys, checked);
    const members: Issue[][] = [];
    if (error.keyword === "anyOf" || error.keyword === "oneOf") {
      const count = (keywordValue(error, checked) as unknown[]).length;
      for (let member = 0; member < count; member++) {
        const prefix = `${error.keywordLocation}/${member}/`;
        const end = queue.findIndex(({ keywordLocation }) => !keywordLocation.startsWith(prefix));
        members.push(issuesOf(queue.splice(0, end < 0 ? queue.length : end), checked, keys.length));
      }
    }
    // A `oneOf` that two members fit has no member to blame.
    const blamed = members.every((member) => member.length > 0) ? members : [];
    issues.push({ ...issue, path: (issue.path ?? keys).slice(skipped), errors: blamed });
  }
  return issues;
}

function describe(error: OutputUnit, keys: readonly string[], checked: Checked): Issue {
  const { keyword } = error;
  const wanted = keywordValue(error, checked);
  switch (keyword) {
    case "type": {
      const given = keys.reduce((value, key) => (value as Node | undefined)?.[key], checked.value);
      const kind = given === null ? "null" : Array.isArray(given) ? "array" : typeof given;
      const message = `expected ${[wanted].flat().join(" or ")}, received ${kind}`;
      return { code: "invalid_type", message };
    }
    case "required": {
      const name = /"(.*)"/s.exec(error.error)?.[1] ?? "";
      return { path: [...keys, name], message: "is required" };
    }
    case "enum": {
      const values = (wanted as unknown[]).map((value) => JSON.stringify(value));
      return { code: "invalid_value", message: `expected one of ${values.join("|")}` };
    }
    case "false":
      return { message: "is not in the schema, so leave it out" };
  }
  const expected = EXPECTED[keyword]?.replace("%", () => JSON.stringify(wanted));
  return {
    code: keyword === "const" ? "invalid_value" : keyword,
    message: expected ? `expected ${expected}` : error.error,
  };
}

function keywordValue({ keywordLocation }: OutputUnit, { schema, referred }: Checked): unknown {
  let found: unknown = schema;
  for (const key of keysOf(keywordLocation)) {
    const next = (found as Node | undefined)?.[key];
    found = key === "$ref" && typeof next === "string" ? referred(found as Node) : next;
  }
  return found;
}
