import type { Json, JsonObject } from "@awf/core";

/** The object on a line, or `undefined` when the line holds anything else. Never throws. */
export function parseJsonLine(line: string): JsonObject | undefined {
  try {
    return asObject(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export function asObject(value: unknown): JsonObject | undefined {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? (value as JsonObject) : undefined;
}

/** Empty for anything but an array, so the result can always be iterated. */
export function asArray(value: unknown): readonly Json[] {
  return Array.isArray(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

/** The text of a message's content, which is a string or a list of parts with `text`. */
export function textOfContent(content: unknown): string {
  const parts = asArray(content).flatMap((part) => asString(asObject(part)?.text) ?? []);
  return asString(content) ?? parts.join("\n");
}

/** JSON with its keys sorted, so that equal values give the same text. `undefined` gives `{}`. */
export function stableJson(json: Json | undefined): string {
  return JSON.stringify(json ?? {}, (_, value: unknown) => {
    const object = asObject(value);
    if (!object) return value;
    return Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
