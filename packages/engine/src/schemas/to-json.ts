import { type Json, LIMITS } from "@awf/core";
import { tooDeep } from "@awf/core/internal";
import { misuse } from "./misuse.ts";

/**
 * A copy of `value` as the record will hold it. An `Error` becomes its name and message. A `Date`,
 * where allowed, becomes its ISO text.
 *
 * Throws, naming the path, on anything that JSON would silently lose. Also throws as soon as the
 * value exceeds the nesting or size limit, without reading the rest.
 */
export function toJson(
  value: unknown,
  what: string,
  dates: "allowed" | "refused",
): Json | undefined {
  const ancestors = new Set<unknown>();
  let room = LIMITS.valueBytes;
  const refuse = (path: string, found: string): never => {
    throw misuse(`${what} must be JSON, but ${path || "it"} is ${found}. Use plain data.`);
  };
  const spend = (bytes: number): void => {
    room -= bytes;
    if (room >= 0) return;
    throw misuse(
      `${what} must be no larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB. Write it to a file, and pass on the file's path.`,
    );
  };
  const counted = <Plain extends string | number | boolean | null>(plain: Plain): Plain => {
    const surelyOver = typeof plain === "string" && plain.length > room;
    spend(surelyOver ? Infinity : Buffer.byteLength(JSON.stringify(plain)));
    return plain;
  };

  const copy = (item: unknown, path: string): Json | undefined => {
    if (item === undefined) return item;
    if (item === null || typeof item === "string" || typeof item === "boolean")
      return counted(item);
    if (typeof item === "number")
      return Number.isFinite(item) ? counted(item) : refuse(path, String(item));
    if (typeof item !== "object") return refuse(path, `a ${typeof item}`);
    if (item instanceof Error) return copy({ name: item.name, message: item.message }, path);
    if (item instanceof Date && dates === "allowed") return counted(item.toJSON());
    if (ancestors.has(item)) return refuse(path, "a cycle");

    const kind = Object.prototype.toString.call(item).slice(8, -1);
    if (kind !== "Object" && kind !== "Array") return refuse(path, `a ${kind}`);
    if (ancestors.size === LIMITS.nestingLevels) throw misuse(tooDeep(what));
    ancestors.add(item);
    const copied = Array.isArray(item) ? copyArray(item, path) : copyObject(item, path);
    ancestors.delete(item);
    return copied;
  };
  const copyArray = (array: readonly unknown[], path: string): Json => {
    spend(bracketsAndCommas(array.length));
    return Array.from(
      array,
      (element, index) => copy(element ?? null, `${path}[${index}]`) ?? null,
    );
  };
  const copyObject = (object: object, path: string): Json => {
    const fields = Object.entries(object).filter(([, field]) => field !== undefined);
    const colons = fields.length;
    spend(bracketsAndCommas(fields.length) + colons);
    return Object.fromEntries(
      fields.map(([key, field]) => [counted(key), copy(field, path ? `${path}.${key}` : key)]),
    );
  };
  return copy(value, "");
}

function bracketsAndCommas(members: number): number {
  return 2 + Math.max(0, members - 1);
}
