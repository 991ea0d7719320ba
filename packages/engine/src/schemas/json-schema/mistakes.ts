import { nearestName } from "../nearest-name.ts";
import { ANNOTATIONS, isNode, KEYWORDS, type Node, TYPES } from "./keywords.ts";

/** Other libraries' names for rules, each with the JSON Schema keywords that may be meant. */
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
 * JSON Schema ignores unknown keywords, and many tools add their own. This reports an unknown
 * keyword that looks like a rule or a field, because ignoring it would let wrong values through.
 */
export function mistakeIn(node: Node, keyword: string): string | undefined {
  const unknown = `has "${keyword}", which is no keyword that awf knows`;
  const ignoring = `To have it ignored, name it "x-${keyword}"`;
  if (Object.hasOwn(MEANT, keyword)) return `${unknown}. Did you mean ${MEANT[keyword]}?`;
  // Leave out short keywords such as "if" and "not", because too many words are one typo away.
  const longer = Object.keys(KEYWORDS).filter((name) => name.length > 3);
  const { name, isTypo } = nearestName(keyword, longer);
  if (isTypo) return `${unknown}. Did you mean "${name}"? ${ignoring}`;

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
