import { unescape as unescapeUri } from "node:querystring";
import { HOLDS_LIST, HOLDS_MAP, HOLDS_ONE, isNode, type Node } from "./keywords.ts";

/** A part of the user's schema, with what is needed to read it. */
export interface Place {
  readonly node: unknown;
  readonly path: readonly string[];
  /**
   * The enclosing schemas that have an `$id` or definitions, innermost first, and then the root.
   */
  readonly scopes: readonly Place[];
}

export function placeIn(parent: Place, node: unknown, ...keys: string[]): Place {
  return { node, path: [...parent.path, ...keys], scopes: scopesInside(parent) };
}

/**
 * A schema with definitions is a scope too, because code often nests one whole schema in another.
 */
function scopesInside(place: Place): readonly Place[] {
  const { node, scopes } = place;
  const { $id = "", $defs, definitions }: Node = isNode(node) ? node : {};
  const isScope = scopes.length === 0 || /^[^#]/.test(String($id)) || $defs || definitions;
  return isScope ? [place, ...scopes] : scopes;
}

/** What the `$ref` at `from` names. Nothing is fetched, so it must be in the same schema. */
export function resolveRef(ref: string, from: Place): Place | undefined {
  const [id = "", fragment = ""] = ref.split("#");
  for (const scope of scopesInside(from)) {
    if (ref === "#" && scope.scopes.length > 0 && !(scope.node as Node).$id) continue;
    const base = id === "" ? scope : search(scope, ({ $id }) => $id === id || $id === `${id}#`);
    const found = base && within(base, fragment);
    if (found) return found;
  }
  return undefined;
}

function within(base: Place, fragment: string): Place | undefined {
  if (fragment !== "" && !fragment.startsWith("/")) {
    return search(base, ({ $anchor, $id }) => $anchor === fragment || $id === `#${fragment}`);
  }
  let place = base;
  for (const key of keysOf(fragment)) {
    if (!Object.hasOwn(Object(place.node), key)) return undefined;
    place = placeIn(place, (place.node as Node)[key], key);
  }
  return place;
}

/** The keys of a JSON Pointer, as it is written in a URI. */
export function keysOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => unescapeUri(key).replaceAll("~1", "/").replaceAll("~0", "~"));
}

function search(from: Place, matches: (node: Node) => boolean): Place | undefined {
  const seen = new Set<unknown>();
  const queue = [from];
  for (const place of queue) {
    const { node } = place;
    if (!isNode(node) || seen.has(node)) continue;
    if (matches(node)) return place;
    seen.add(node);
    for (const keyword of ["$defs", "definitions", ...HOLDS_MAP, ...HOLDS_LIST, ...HOLDS_ONE]) {
      const held = node[keyword];
      if (HOLDS_ONE.includes(keyword) && !Array.isArray(held)) {
        queue.push(placeIn(place, held, keyword));
      } else {
        const parts = Object.entries(held ?? {});
        queue.push(...parts.map(([key, part]) => placeIn(place, part, keyword, key)));
      }
    }
  }
  return undefined;
}
