import {
  ANNOTATIONS,
  HOLDS_LIST,
  HOLDS_MAP,
  HOLDS_ONE,
  HOLDS_REST,
  isNode,
  KEYWORDS,
  LEFT_OUT,
  modernised,
  type Node,
} from "./keywords.ts";
import { mistakeIn } from "./mistakes.ts";
import { type Place, placeIn, resolveRef } from "./references.ts";

export class InvalidSchema extends Error {
  constructor(path: readonly string[], problem: string) {
    super(`${path.length > 0 ? `\`${path.join(".")}\`` : "it"} ${problem}`);
  }
}

export function isTypeBox(node: Node): boolean {
  return "~kind" in node || "~unsafe" in node || Symbol.for("TypeBox.Kind") in node;
}

/**
 * Converts the user's schema to canonical JSON of draft 2020-12: keywords in a fixed order, no
 * `$id`, and every `$ref` pointing into the top-level `$defs`. Throws `InvalidSchema`.
 *
 * The form must be stable because the schema is part of a turn's fingerprint. TypeBox, for one,
 * numbers its ids by how many schemas the process has made.
 */
export function normalise(schema: Node): Node {
  return new Normaliser().whole(schema);
}

class Normaliser {
  readonly #read = new Map<unknown, Node>();
  /** The subschemas that are being read, each with the depth in the value at which it applies. */
  readonly #open = new Map<unknown, number>();
  /** The subschemas that remain a `$ref`, each with its name in `$defs`. */
  readonly #names = new Map<unknown, string>();

  whole(node: Node): Node {
    const top = this.#schema({ node, path: [], scopes: [] }, 0);
    const defs = [...this.#names].map(([part, name]) => [name, this.#read.get(part)]);
    const $defs = defs.length > 0 ? Object.fromEntries(defs) : undefined;
    return JSON.parse(JSON.stringify({ ...top, $defs }));
  }

  #schema(place: Place, depth: number): Node {
    const { node, path } = place;
    if (typeof node === "boolean") return node ? {} : { not: {} };
    if (!isNode(node) || isStandard(node)) throw new InvalidSchema(path, notASchema(node));
    if (this.#open.get(node) === depth) throw new InvalidSchema(path, "refers only to itself");
    if (this.#open.has(node)) return this.#refTo(place);
    const known = this.#read.get(node);
    if (known) return known;

    this.#open.set(node, depth);
    const { $ref, allOf = [], ...own } = this.#keywords(place, node, depth);
    const referred = $ref === undefined ? [] : [this.#follow(String($ref), place, depth)];
    const whole = ordered(joined(own, [...referred, ...(allOf as Node[])]));
    const read = node.nullable === true ? ordered(orNull(whole)) : whole;
    this.#open.delete(node);
    this.#read.set(node, read);
    return read;
  }

  #keywords(place: Place, node: Node, depth: number): Node {
    if ("~refine" in node || "~codec" in node || Symbol.for("TypeBox.Transform") in node) {
      const problem = "has a refinement or a codec, which awf cannot run. Use zod for those";
      throw new InvalidSchema(place.path, problem);
    }
    const read: Node = {};
    for (const [keyword, value] of Object.entries(modernised(node))) {
      if (value === undefined || LEFT_OUT.includes(keyword) || keyword.startsWith("x-")) continue;
      if (!Object.hasOwn(KEYWORDS, keyword)) {
        // TypeBox copies any option into the schema, for other tools to read.
        const mistake = !isTypeBox(node) && mistakeIn(node, keyword);
        if (mistake) throw new InvalidSchema(place.path, mistake);
        continue;
      }
      const problem = KEYWORDS[keyword]?.(value) ?? notJson(keyword, value);
      if (problem) throw new InvalidSchema([...place.path, keyword], problem);
      read[keyword] = this.#value(place, keyword, value, depth);
    }
    return read;
  }

  #value(place: Place, keyword: string, value: unknown, depth: number): unknown {
    const inner = /^(allOf|anyOf|oneOf|not|if|then|else|dependentSchemas)$/.test(keyword)
      ? depth
      : depth + 1;
    const part = (node: unknown, ...key: string[]): Node =>
      this.#schema(placeIn(place, node, keyword, ...key), inner);
    if (HOLDS_REST.includes(keyword) && typeof value === "boolean") return value;
    if (HOLDS_ONE.includes(keyword)) return part(value);
    if (HOLDS_LIST.includes(keyword))
      return (value as unknown[]).map((it, at) => part(it, `${at}`));
    if (!HOLDS_MAP.includes(keyword)) return value;
    return Object.fromEntries(
      Object.entries(value as Node).map(([key, it]) => [key, part(it, key)]),
    );
  }

  /**
   * Inlines a `$ref`, unless it names an object below the top level. The top level is always
   * inlined, because its fields become flags.
   */
  #follow(ref: string, from: Place, depth: number): Node {
    const target = resolveRef(ref, from);
    if (!target) {
      const problem = `names "${ref}", which is not in this schema. Put it in \`$defs\``;
      throw new InvalidSchema([...from.path, "$ref"], problem);
    }
    const read = this.#schema(target, depth);
    return depth > 0 && read.properties ? { ...this.#refTo(target), default: read.default } : read;
  }

  #refTo({ node, path }: Place): Node {
    const label = path.at(-1)?.replace(/\W/g, "") || "self";
    const isTaken = [...this.#names.values()].includes(label);
    const name = this.#names.get(node) ?? (isTaken ? `${label}-${this.#names.size}` : label);
    this.#names.set(node, name);
    return { $ref: `#/$defs/${name}` };
  }
}

/** `own` and all of `others` as one schema, with an `allOf` only if they cannot be merged. */
function joined(own: Node, others: readonly Node[]): Node {
  const [first] = others;
  if (!first) return own;
  const hasOnly = (node: Node, ...keywords: string[]): boolean =>
    Object.keys(node).every((key) => ANNOTATIONS.includes(key) || keywords.includes(key));
  if (others.length === 1 && hasOnly(own)) return { ...first, ...own };

  const all = [own, ...others];
  const fields = all.flatMap(({ properties }) => Object.entries(properties ?? {}));
  const canMerge =
    others.every(
      (node) => node.type === "object" && hasOnly(node, "type", "properties", "required"),
    ) &&
    (own.type ?? "object") === "object" &&
    !("additionalProperties" in own) &&
    new Map(fields).size === fields.length;
  if (!canMerge) return { ...own, allOf: others };
  const required = [...new Set(all.flatMap((node) => node.required ?? []))];
  return { ...own, type: "object", properties: Object.fromEntries(fields), required };
}

/** OpenAPI's `nullable`, which people also write beside an `enum`, a `$ref` or a union. */
function orNull(node: Node): Node {
  const { title, description, default: fallback, examples, ...rules } = node;
  const mayRefuseNull = ["enum", "const", "$ref", "allOf", "anyOf", "oneOf", "not", "if"];
  if (mayRefuseNull.some((keyword) => keyword in rules)) {
    return { title, description, default: fallback, examples, anyOf: [rules, { type: "null" }] };
  }
  return node.type ? { ...node, type: [...new Set([node.type, "null"].flat())] } : node;
}

/** A field with a default need not be given, so it is not `required` either. */
function ordered(node: Node): Node {
  const fields = (node.properties ?? {}) as Record<string, Node | undefined>;
  const needed = ((node.required ?? []) as string[]).filter(
    (it) => fields[it]?.default === undefined,
  );
  const whole: Node = { ...node, required: needed.length > 0 ? needed : undefined };
  const present = Object.keys(KEYWORDS).filter((keyword) => whole[keyword] !== undefined);
  return Object.fromEntries(present.map((keyword) => [keyword, whole[keyword]]));
}

function isStandard(node: Node): boolean {
  return "~standard" in node && typeof node.parse === "function";
}

function notASchema(value: unknown): string {
  if (isNode(value)) return "is a zod schema, which cannot go inside a JSON Schema";
  return `must be a schema, such as { type: "${typeof value === "string" ? value : "string"}" }`;
}

function notJson(keyword: string, value: unknown): string | undefined {
  const isJson = (it: unknown): boolean =>
    Array.isArray(it) || isNode(it)
      ? Object.values(it).every(isJson)
      : it === null || typeof it === "string" || typeof it === "boolean" || Number.isFinite(it);
  const holdsData = ["default", "examples", "const", "enum"].includes(keyword);
  return holdsData && !isJson(value) ? "must be plain JSON" : undefined;
}
