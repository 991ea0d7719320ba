import type { AnySchema } from "@awf/workflow";
import { $ZodLazy, $ZodPipe, $ZodTransform, type $ZodType, regexes, util } from "zod/v4/core";

export const ISO_DATE_FORM = "ISO 8601, such as 2030-01-31T09:00:00Z";

/** A time must have a zone, so that it means the same on every machine that replays it. */
const ISO_DATES = [regexes.date, regexes.datetime({ offset: true })];

/** The fields in which a zod definition holds a schema, a list of schemas, or an object's shape. */
const ONE = ["innerType", "element", "valueType", "in", "out", "left", "right", "rest", "catchall"];
const LISTS = ["options", "items"];

interface Definition {
  readonly type: string;
  readonly coerce?: boolean;
  readonly shape?: Readonly<Record<string, $ZodType>>;
  readonly getter?: () => $ZodType;
}

const copies = new WeakMap<$ZodType, $ZodType>();

const fromIsoText = new $ZodTransform({
  type: "transform",
  transform: (value) =>
    typeof value === "string" && ISO_DATES.some((form) => form.test(value))
      ? new Date(value)
      : value,
});

/** JSON has no dates, so this gives a schema that also takes ISO text wherever `schema` wants a `Date`. */
export function takingIsoDates(schema: AnySchema): AnySchema {
  return "_zod" in schema ? (converted(schema as $ZodType) as AnySchema) : schema;
}

function converted(schema: $ZodType): $ZodType {
  const copy = copies.get(schema) ?? (mayHoldDate(schema, new Set()) ? convert(schema) : schema);
  copies.set(schema, copy);
  return copy;
}

/** A lazy schema may generate parts without end, so it is assumed to hold a date. */
function mayHoldDate(schema: $ZodType, seen: Set<$ZodType>): boolean {
  const def: Definition = schema._zod.def;
  if (def.type === "date") return !def.coerce;
  if (def.type === "lazy") return true;
  if (seen.has(schema)) return false;
  seen.add(schema);
  const parts = [...ONE, ...LISTS].flatMap((name) => Reflect.get(def, name) ?? []);
  return [...parts, ...Object.values(def.shape ?? {})].some((part) => mayHoldDate(part, seen));
}

function convert(schema: $ZodType): $ZodType {
  const def: Definition = schema._zod.def;
  if (def.type === "date") return new $ZodPipe({ type: "pipe", in: fromIsoText, out: schema });
  const { shape, getter } = def;
  const changes: Record<string, unknown> = {};
  for (const name of [...ONE, ...LISTS]) {
    const part: $ZodType | $ZodType[] | undefined = Reflect.get(def, name);
    if (part) changes[name] = Array.isArray(part) ? part.map(converted) : converted(part);
  }
  // zod caches a getter's result on the definition, so a lazy schema needs a new definition.
  if (getter) {
    const { checks } = schema._zod.def;
    return new $ZodLazy({ type: "lazy", checks, getter: () => converted(getter()) });
  }
  if (shape) {
    // Use getters, because a field may refer to the object itself.
    const fields = Object.entries(shape).map(([key, field]) => [
      key,
      { enumerable: true, get: () => converted(field) },
    ]);
    changes.shape = Object.defineProperties({}, Object.fromEntries(fields));
  }
  return util.clone(schema, util.mergeDefs(def, changes));
}
