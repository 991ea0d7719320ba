import type { Json, Launch } from "@awf/core";
import type { Schema } from "@cfworker/json-schema";

/** These fail only because something inside them did, which has an error of its own. */
const WRAPPERS = ["properties", "items", "prefixItems", "additionalProperties", "allOf", "$ref"];

/**
 * Why `data` does not fit the run's recorded JSON Schema. An unknown `name` is refused elsewhere.
 */
export async function recordedSchemaProblem(
  { events = {} }: Launch,
  name: string,
  data: Json,
): Promise<string | undefined> {
  if (!Object.hasOwn(events, name)) return undefined;
  const { Validator } = await import("@cfworker/json-schema");
  const schema = structuredClone(events[name]) as Schema;
  const { errors } = new Validator(schema, "2020-12", false).validate(data);
  if (errors.length === 0) return undefined;
  const problems = errors
    .filter(({ keyword }) => !WRAPPERS.includes(keyword))
    .map(({ instanceLocation, error }) => `\n  ${pathOf(instanceLocation)}: ${error}`);
  return `The data does not fit the event "${name}":${problems.join("")}`;
}

function pathOf(pointer: string): string {
  const keys = pointer.split("/").slice(1);
  const plain = keys.map((key) => decodeURI(key).replaceAll("~1", "/").replaceAll("~0", "~"));
  return plain.join(".") || "(the value)";
}
