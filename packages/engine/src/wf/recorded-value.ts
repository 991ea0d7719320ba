import type { Json } from "@awf/core";
import type { AnySchema, Work } from "@awf/workflow";
import type { Restored } from "../replay/call.ts";
import { checkOptionNames, misuse } from "../schemas/misuse.ts";
import { checkSchema, type Parsed, parse } from "../schemas/schema.ts";
import { toJson } from "../schemas/to-json.ts";

export type WorkArguments<Options> = [fn: Work<unknown>] | [options: Options, fn: Work<unknown>];

/** The `({ options }?, fn)` that a stage and a step both take. */
export function readWorkArguments<Options extends { readonly result?: AnySchema }>(
  call: string,
  given: WorkArguments<Options>,
  known: Readonly<Record<keyof NoInfer<Options>, true>>,
): { readonly options: Partial<Options>; readonly fn: Work<unknown> } {
  const [options, fn] = given.length === 1 ? [{} as Options, given[0]] : given;
  if (typeof fn !== "function") throw misuse(`${call} takes a function as its last argument.`);
  checkOptionNames(call, options, Object.keys(known));
  if (options.result !== undefined) checkSchema(`The \`result\` of ${call}`, options.result);
  return { options, fn };
}

/**
 * The argument of a stage's or a step's function. The signal is lazy, because it is costly and few
 * read it.
 */
export function workContext(makeSignal: () => AbortSignal): { readonly signal: AbortSignal } {
  let signal: AbortSignal | undefined;
  return {
    get signal() {
      signal ??= makeSignal();
      return signal;
    },
  };
}

/**
 * Converts a returned value to the `json` that is recorded, and the `value` that the code is
 * handed. `value` is made from `json`, so the attempt that did the work gets exactly what a replay
 * would.
 */
export async function recordable(
  what: string,
  returned: unknown,
  schema: AnySchema | undefined,
): Promise<{ readonly json: Json | undefined; readonly value: unknown }> {
  const json = toJson(returned, `The value of ${what}`, schema ? "allowed" : "refused");
  const parsed = await readBack(json, schema);
  if (parsed.ok) return { json, value: parsed.value };
  throw misuse(`The value of ${what} does not fit its schema: ${parsed.problems.join("; ")}`);
}

/** A copy, so that the code cannot change what the record holds. */
export async function readBack(
  json: Json | undefined,
  schema: AnySchema | undefined,
): Promise<Parsed> {
  const value = typeof json === "object" ? structuredClone(json) : json;
  return schema ? parse(schema, value) : { ok: true, value };
}

export async function restoreValue(
  json: Json | undefined,
  schema: AnySchema | undefined,
): Promise<Restored<unknown>> {
  const back = await readBack(json, schema);
  if (back.ok) return { value: back.value };
  return { misfit: `its recorded value no longer fits its schema (${back.problems.join("; ")})` };
}
