import { createRequire } from "node:module";
import { messageOf } from "@awf/core";
import type * as Library from "@cfworker/json-schema";
import { type Issue, problemsOf } from "../issues.ts";
import { issuesOf } from "./issues.ts";
import { HOLDS_LIST, HOLDS_MAP, HOLDS_ONE, isNode, type Node } from "./keywords.ts";
import { InvalidSchema, normalise } from "./normalise.ts";

const LOOKS_INSIDE = [...HOLDS_MAP, ...HOLDS_LIST, ...HOLDS_ONE, "required", "$ref"];

/** Wraps a JSON Schema as a Standard Schema, so that the engine can treat it like a zod schema. */
export class JsonSchemaChecker {
  /**
   * Loaded on first use, because most workflows use only zod. Uses `require`, because `wf.state` is
   * synchronous.
   */
  readonly #library: typeof Library = createRequire(import.meta.url)("@cfworker/json-schema");
  readonly #schema: Node;
  readonly #lookup: ReturnType<typeof Library.dereference>;

  readonly jsonSchema = { input: (): object => this.#schema };

  /** Throws `InvalidSchema`. */
  constructor(given: Node) {
    this.#schema = normalise(given);
    this.#lookup = this.#library.dereference(this.#schema);
    this.#checkDefaults(this.#schema, []);
  }

  validate(input: unknown): { readonly value?: unknown; readonly issues?: readonly Issue[] } {
    try {
      return this.#validate(input, this.#schema);
    } catch (error) {
      const [, kind] = /^Instances of "(\w+)" type/.exec(messageOf(error)) ?? [];
      if (!kind) throw error;
      return { issues: [{ message: `holds a ${kind}, which only a zod schema can describe` }] };
    }
  }

  #validate(input: unknown, schema: Node): ReturnType<JsonSchemaChecker["validate"]> {
    const value = this.#filled(input, schema);
    if (value === undefined) return { issues: [{ message: "expected a value, received nothing" }] };
    const { valid, errors } = this.#library.validate(value, schema, "2020-12", this.#lookup, false);
    if (valid) return { value };
    return { issues: issuesOf(errors, { value, schema, referred: (it) => this.#referred(it) }) };
  }

  #referred({ $ref }: Node): Node | undefined {
    const defs = this.#schema.$defs as Record<string, Node>;
    return typeof $ref === "string" ? defs[$ref.slice("#/$defs/".length)] : undefined;
  }

  /** A copy of `given` with the defaults of `schema` filled in, and `undefined` fields removed. */
  #filled(given: unknown, schema: Node): unknown {
    let value = given === undefined ? structuredClone(schema.default) : given;
    // The args of a child may hold an agent or a worktree, which a copy would break.
    if (!LOOKS_INSIDE.some((keyword) => keyword in schema)) return value;
    if (Array.isArray(value)) {
      const { prefixItems = [], items } = schema as { prefixItems?: Node[]; items?: unknown };
      value = value.map((item, at) => this.#filled(item, nodeOr(prefixItems[at] ?? items)) ?? null);
    } else if (isNode(value)) {
      value = this.#filledFields(value, schema);
    } else {
      return value;
    }
    for (const part of [this.#referred(schema) ?? [], schema.allOf ?? []].flat()) {
      value = this.#filled(value, part as Node);
    }
    for (const member of (schema.anyOf ?? schema.oneOf ?? []) as Node[]) {
      const filled = this.#filled(value, member);
      if (this.#library.validate(filled, member, "2020-12", this.#lookup).valid) return filled;
    }
    return value;
  }

  #filledFields(value: Node, schema: Node): Node {
    const named = new Map(Object.entries(nodeOr(schema.properties)));
    const patterns = Object.entries(nodeOr(schema.patternProperties));
    const fields = [...new Set([...named.keys(), ...Object.keys(value)])].map((key) => {
      const field =
        named.get(key) ??
        patterns.find(([pattern]) => new RegExp(pattern, "u").test(key))?.[1] ??
        schema.additionalProperties;
      return [key, this.#filled(Object.hasOwn(value, key) ? value[key] : undefined, nodeOr(field))];
    });
    return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
  }

  /**
   * Refuses a default that does not fit. Otherwise an agent would be blamed for a value that it
   * never gave.
   */
  #checkDefaults(schema: unknown, path: readonly string[]): void {
    if (!isNode(schema)) return;
    let issues: readonly Issue[] | undefined;
    try {
      if ("default" in schema) issues = this.#validate(undefined, schema).issues;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new InvalidSchema(
        [...path, "default"],
        "never ends, since it needs itself as a default",
      );
    }
    if (issues) {
      throw new InvalidSchema(
        [...path, "default"],
        `does not fit: ${problemsOf(issues).join("; ")}`,
      );
    }
    for (const keyword of HOLDS_ONE) this.#checkDefaults(schema[keyword], [...path, keyword]);
    for (const keyword of [...HOLDS_MAP, ...HOLDS_LIST, "$defs"]) {
      for (const [key, part] of Object.entries(schema[keyword] ?? {})) {
        this.#checkDefaults(part, [...path, keyword, key]);
      }
    }
  }
}

function nodeOr(value: unknown): Node {
  return isNode(value) ? value : {};
}
