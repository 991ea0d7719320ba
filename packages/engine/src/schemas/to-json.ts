import type { Json } from "@awf/core";
import { misuse } from "../misuse.ts";

/**
 * A copy of `value` as the record will hold it. Throws on what JSON would lose in silence, naming
 * the path. An `Error` becomes its name and message; a `Date`, where allowed, its ISO text.
 */
export function toJson(
  value: unknown,
  what: string,
  dates: "allowed" | "refused",
): Json | undefined {
  const ancestors = new Set<unknown>();
  const refuse = (path: string, found: string): never => {
    throw misuse(`${what} must be JSON, but ${path || "it"} is ${found}. Use plain data.`);
  };

  const copy = (item: unknown, path: string): Json | undefined => {
    if (item === undefined || item === null) return item;
    if (typeof item === "string" || typeof item === "boolean") return item;
    if (typeof item === "number") return Number.isFinite(item) ? item : refuse(path, String(item));
    if (typeof item !== "object") return refuse(path, `a ${typeof item}`);
    if (item instanceof Error) return { name: item.name, message: item.message };
    if (item instanceof Date && dates === "allowed") return item.toJSON();
    if (ancestors.has(item)) return refuse(path, "a cycle");

    const kind = Object.prototype.toString.call(item).slice(8, -1);
    if (kind !== "Object" && kind !== "Array") return refuse(path, `a ${kind}`);
    ancestors.add(item);
    const copied = Array.isArray(item)
      ? Array.from(item, (element, index) => copy(element, `${path}[${index}]`) ?? null)
      : Object.fromEntries(
          Object.entries(item)
            .filter(([, field]) => field !== undefined)
            .map(([key, field]) => [key, copy(field, path ? `${path}.${key}` : key)]),
        );
    ancestors.delete(item);
    return copied;
  };
  return copy(value, "");
}
