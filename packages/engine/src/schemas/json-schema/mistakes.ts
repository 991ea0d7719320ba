import { nearestName } from "../nearest-name.ts";
import { ANNOTATIONS, isNode, KEYWORDS, type Node, TYPES } from "./keywords.ts";

/** What other libraries call these rules. */
const MEANT: Readonly<Record<string, string>> = {
  min: '"minimum", "minLength" or "minItems"',
  max: '"maximum", "maxLength" or "maxItems"',
  regex: '"pattern"',
  choices: '"enum"',
  values: '"enum"',
  $dynamicRef: '"$ref"',
  $recursiveRef: '"$ref"',
};

/**
 * JSON Schema ignores a keyword that it does not know, and many tools add their own. This tells
 * of one that looks like a rule or a field, since ignoring that would let wrong values through.
 */
export function mistakeIn(node: Node, keyword: string): string | undefined {
  const unknown = `has "${keyword}", which is no keyword that awf knows`;
  const ignoring = `To have it ignored, name it "x-${keyword}"`;
  if (Object.hasOwn(MEANT, keyword)) return `${unknown}. Did you mean ${MEANT[keyword]}?`;
  // Too many words are a slip away from "if" and "not".
  const longer = Object.keys(KEYWORDS).filter((name) => name.length > 3);
  const { name, isSlip } = nearestName(keyword, longer);
  if (isSlip) return `${unknown}. Did you mean "${name}"? ${ignoring}`;

  const rules = Object.keys(node).filter(
    (it) => Object.hasOwn(KEYWORDS, it) && !ANNOTATIONS.includes(it),
  );
  const value = node[keyword];
  const holdsFields = isNode(value) && !node.properties && Object.values(value).some(isField);
  if (rules.length > 0 && !isField(value) && !holdsFields) return undefined;
  const asField = `{ type: "object", properties: { ${keyword}: { type: "string" } } }`;
  return `${unknown}. A field goes in \`properties\`, as in ${asField}. ${ignoring}`;
}

function isField(value: unknown): boolean {
  return TYPES.includes((isNode(value) ? value.type : value) as string);
}
