import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { parse } from "@babel/parser";
import { ROOT } from "./packages.mjs";

/** The packages that users write code against. */
export const DOCUMENTED = ["workflow", "client", "runner", "testing"];

/**
 * The fields that are read of any node of Babel's tree.
 * @typedef {object} SyntaxNode
 * @property {string} [type]
 * @property {string} [name]
 * @property {string} [value]
 * @property {SyntaxNode} [id]
 * @property {SyntaxNode} [key]
 * @property {SyntaxNode} [source]
 * @property {SyntaxNode} [declaration]
 * @property {SyntaxNode[]} [declarations]
 * @property {SyntaxNode[]} [specifiers]
 * @property {SyntaxNode} [local]
 * @property {SyntaxNode} [imported]
 * @property {SyntaxNode} [exported]
 * @property {SyntaxNode} [typeName]
 * @property {SyntaxNode} [expression]
 * @property {SyntaxNode} [typeAnnotation]
 * @property {SyntaxNode[]} [leadingComments]
 */
/** @typedef {{ file: string, statement: SyntaxNode }} Declaration */
/** @typedef {{ name: string, comment: string | undefined }} Documented */

const MEMBERS =
  /^(TS(Property|Method)Signature|TSCallSignatureDeclaration|ClassProperty|TSDeclareMethod)$/;

/** The built declarations of a package's main entry. @param {string} name */
export function entryOf(name) {
  return join(ROOT, "packages", name, "dist", "index.d.ts");
}

/**
 * The TSDoc that an editor shows for a declaration file: that of each export, overload and member,
 * and of the types that those mention. The API reports would not do, because they skip the members
 * of an inline type, such as `wf.agents.open`. A type from another package counts only if the
 * entry exports it.
 * @param {string} entry
 * @returns {Documented[]}
 */
export function tsdocOf(entry) {
  /** @type {Documented[]} */
  const found = [];
  const seen = new Set();

  /** @param {Declaration} declaration */
  function add({ file, statement }) {
    if (seen.has(statement)) return;
    seen.add(statement);
    const name = `${relative(ROOT, file)}: ${declaredName(statement)}`;
    found.push({ name, comment: commentOf(statement) });
    visit(statement, name, file);
  }

  /**
   * @param {unknown} value
   * @param {string} path
   * @param {string} file
   */
  function visit(value, path, file) {
    if (typeof value !== "object" || value === null) return;
    const node = /** @type {SyntaxNode} */ (value);
    // The members in these are patterns to match, and `?: undefined` only forbids a field.
    if (node.type === "TSConditionalType" || node.typeName?.name === "Extract") return;
    if (node.typeAnnotation?.typeAnnotation?.type === "TSUndefinedKeyword") return;
    const isMember = MEMBERS.test(node.type ?? "");
    const name = isMember ? `${path}.${node.key?.name ?? node.key?.value ?? "()"}` : path;
    if (isMember) found.push({ name, comment: commentOf(node) });
    const mentioned = (node.typeName ?? node.expression)?.name;
    if (mentioned && file.startsWith(dirname(entry))) lookUp(file, mentioned, false).forEach(add);
    for (const child of Object.values(node)) visit(child, name, file);
  }

  for (const name of exportsOf(entry)) lookUp(entry, name, true).forEach(add);
  return found;
}

/**
 * The code of each `@example` in a comment. Throws unless each is in a `ts` fence.
 * @param {Documented} documented
 */
export function examplesIn({ name, comment = "" }) {
  const [, ...examples] = comment.replace(/^\s*\* ?/gm, "").split("@example");
  return examples.map((example) => {
    const code = /^\n```ts\n(.*?)\n```/s.exec(example)?.[1];
    if (code === undefined) throw new Error(`${name}: put the @example in a \`\`\`ts fence.`);
    return code;
  });
}

/**
 * @param {string} file
 * @returns {string[]}
 */
function exportsOf(file) {
  return statementsOf(file).flatMap((statement) => {
    const { type, declaration, specifiers = [] } = statement;
    if (type === "ExportAllDeclaration") return exportsOf(sourceOf(file, statement) ?? "");
    if (type !== "ExportNamedDeclaration") return [];
    if (declaration) return declaredName(statement) ?? [];
    return specifiers.flatMap(({ exported }) => exported?.name ?? []);
  });
}

/**
 * The declarations that `name` refers to in `file`: several, if it is overloaded.
 * @param {string} file
 * @param {string} name
 * @param {boolean} acrossPackages
 * @returns {Declaration[]}
 */
function lookUp(file, name, acrossPackages) {
  return statementsOf(file).flatMap((statement) => {
    if (declaredName(statement) === name) return [{ file, statement }];
    const source = sourceOf(file, statement);
    if (!source || (!acrossPackages && !statement.source?.value?.startsWith("."))) return [];
    if (statement.type === "ExportAllDeclaration") return lookUp(source, name, acrossPackages);
    const specifier = statement.specifiers?.find((it) => (it.exported ?? it.local)?.name === name);
    const original = (specifier?.imported ?? specifier?.local)?.name;
    return original ? lookUp(source, original, acrossPackages) : [];
  });
}

/**
 * The declaration file that a statement imports from, if that is one of awf's.
 * @param {string} file
 * @param {SyntaxNode} statement
 */
function sourceOf(file, { source }) {
  const specifier = source?.value ?? "";
  if (specifier.startsWith(".")) return resolve(dirname(file), specifier.replace(/ts$/, "d.ts"));
  return /^@awf\/[\w-]+$/.test(specifier) ? entryOf(specifier.slice("@awf/".length)) : undefined;
}

/** @type {Map<string, SyntaxNode[]>} */
const parsed = new Map();

/** @param {string} file */
function statementsOf(file) {
  const known = parsed.get(file);
  if (known) return known;
  const { program } = parse(readFileSync(file, "utf8"), {
    sourceType: "module",
    plugins: [["typescript", { dts: true }]],
  });
  const statements = /** @type {SyntaxNode[]} */ (/** @type {unknown} */ (program.body));
  parsed.set(file, statements);
  return statements;
}

/** @param {SyntaxNode} statement */
function declaredName(statement) {
  const declaration = statement.declaration ?? statement;
  return (declaration.declarations?.[0] ?? declaration).id?.name;
}

/** @param {SyntaxNode} node */
function commentOf({ leadingComments }) {
  const comment = leadingComments?.at(-1);
  return comment?.type === "CommentBlock" && /^\*[\s*]*[^\s*]/.test(comment.value ?? "")
    ? comment.value
    : undefined;
}
