import type { AnySchema } from "@awf/workflow";
import type { $ZodCheck, $ZodChecks, $ZodType, $ZodTypes } from "zod/v4/core";
import { misuse } from "./misuse.ts";

const NEVER_JSON = [
  "symbol",
  "map",
  "set",
  "function",
  "file",
  "never",
  "nan",
  "undefined",
  "void",
];

interface Fault {
  readonly path: readonly (string | number)[];
  readonly type: string;
}

/** Throws if no JSON could fit `schema`, so that no model is paid to try. */
export function checkJsonCanFit(what: string, schema: AnySchema): void {
  const fault = "_zod" in schema ? faultIn(schema as $ZodType, [], []) : undefined;
  if (!fault) return;
  throw misuse(
    `${what} cannot be met by any JSON: ${fault.path.join(".") || "it"} must be ${fault.type}. Ask for plain data, and convert it with .transform().`,
  );
}

/** Looks only at required parts. For example, an empty list fits a list of anything. */
function faultIn(
  schema: $ZodType,
  path: Fault["path"],
  around: readonly $ZodType[],
): Fault | undefined {
  if (around.includes(schema) || around.length > 64) return undefined;
  if (path.length > 0 && schema._zod.optin !== undefined) return undefined;
  const inner = (part: $ZodType, ...key: Fault["path"]): Fault | undefined =>
    faultIn(part, [...path, ...key], [...around, schema]);
  const { def } = (schema as $ZodTypes)._zod;
  switch (def.type) {
    case "object":
      return Object.entries(def.shape)
        .map(([key, field]) => inner(field, key))
        .find(Boolean);
    case "tuple":
      return def.items.map((item, index) => inner(item, index)).find(Boolean);
    case "array":
      return def.checks?.some(refusesEmptyList) ? inner(def.element, 0) : undefined;
    case "record":
      return [...((!def.partial && def.keyType._zod.values) || [])]
        .map((key) => inner(def.valueType, String(key)))
        .find(Boolean);
    case "literal":
      return def.values.every((value) => typeof value === "bigint")
        ? { path, type: "a bigint" }
        : undefined;
    case "union": {
      const faults = def.options.map((option) => inner(option));
      return faults.every(Boolean) ? faults[0] : undefined;
    }
    case "intersection":
      return inner(def.left) ?? inner(def.right);
    case "pipe":
      return inner(def.in);
    case "readonly":
    case "nonoptional":
      return inner(def.innerType);
    case "lazy":
      return inner(def.getter());
    case "bigint":
      return def.coerce ? undefined : { path, type: "a bigint" };
    case "custom": {
      const { Class: made } = schema._zod.bag as { Class?: unknown };
      const isPlain = typeof made !== "function" || made === Object || made === Array;
      return isPlain ? undefined : { path, type: `an instance of ${made.name}` };
    }
    default:
      return NEVER_JSON.includes(def.type) ? { path, type: `z.${def.type}()` } : undefined;
  }
}

function refusesEmptyList(check: $ZodCheck<never>): boolean {
  const { def } = (check as $ZodChecks)._zod;
  if (def.check === "min_length") return def.minimum > 0;
  return def.check === "length_equals" && def.length > 0;
}
