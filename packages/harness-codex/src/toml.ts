import { asObject, type Json, type JsonObject } from "@awf/harness";

/** `-c` flags that lay `settings` over the user's config for one process. A key may be dotted. */
export function configFlags(settings: JsonObject): string[] {
  return defined(settings).flatMap(([key, value]) => ["-c", `${key}=${toml(value)}`]);
}

function toml(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(",")}]`;
  const table = asObject(value);
  if (!table) return JSON.stringify(value);
  const pairs = defined(table).map(([key, each]) => `${JSON.stringify(key)}=${toml(each)}`);
  return `{${pairs.join(",")}}`;
}

function defined(table: JsonObject): [string, Json][] {
  return Object.entries(table).flatMap(([key, value]) =>
    value === undefined || value === null ? [] : [[key, value]],
  );
}
