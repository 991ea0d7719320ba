import { isAwfError, type Json, messageOf } from "@awf/core";
import { nestingProblem } from "@awf/core/internal";
import type { Input } from "@awf/wfa";
import type { AnySchema } from "@awf/workflow";
import { describeField, readFields, readValue } from "./fields.ts";
import { type JsonSchema, jsonSchemaOf, parse } from "./schema.ts";

export type ReadInput =
  /** `json` is what the record stores, and `value` is the schema's output. */
  | { readonly ok: true; readonly json: Json; readonly value: unknown }
  | { readonly ok: false; readonly problems: readonly string[] };

/**
 * Reads what an agent typed as a value of `schema`, or as plain text if there is no schema. Never
 * rejects.
 */
export async function readInput(schema: AnySchema | undefined, input: Input): Promise<ReadInput> {
  const { fields, text = "" } = input;
  if (!schema) {
    if (fields.length === 0 && text.trim() !== "") return { ok: true, json: text, value: text };
    return { ok: false, problems: ["Give plain text, as one argument or on standard input."] };
  }
  try {
    const json = readJson(jsonSchemaOf(schema), input);
    const deep = nestingProblem("The value", json);
    if (deep) return { ok: false, problems: [deep] };
    const parsed = await parse(schema, json);
    return parsed.ok ? { ...parsed, json } : parsed;
  } catch (error) {
    const cause = error instanceof SyntaxError && !isAwfError(error) ? "That is not JSON: " : "";
    return { ok: false, problems: [`${cause}${messageOf(error)}`] };
  }
}

function readJson(schema: JsonSchema, { fields, text = "" }: Input): Json {
  const blank = text.trim() === "";
  if (fields.length > 0 && !blank) throw new Error("Give flags or JSON, not both.");
  if (schema.properties && (blank || fields.length > 0)) return readFields(schema, fields);
  if (fields.length > 0) throw new Error("This takes no flags. Give the value as JSON.");

  const whole = describeField("", schema, true);
  if (whole.type !== "string" && whole.type !== "enum") return JSON.parse(text);
  const quoted = readValue({ ...whole, type: "json" }, text);
  return typeof quoted === "string" && quoted !== text ? quoted : readValue(whole, text);
}
