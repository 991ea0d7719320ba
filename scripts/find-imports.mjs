import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";

const LOADERS = ["require", "getBuiltinModule"];

/** @typedef {{ file: string, line: number, specifier: string }} Import */

/**
 * The fields that are read of any node of Babel's tree.
 * @typedef {object} SyntaxNode
 * @property {string} [type]
 * @property {string} [name]
 * @property {unknown} [value]
 * @property {{ start: { line: number } }} loc
 * @property {{ value: { cooked?: string } }[]} [quasis]
 * @property {SyntaxNode} [source]
 * @property {SyntaxNode} [argument]
 * @property {SyntaxNode[]} [arguments]
 * @property {SyntaxNode} [callee]
 * @property {SyntaxNode} [property]
 * @property {{ expression?: SyntaxNode }} [moduleReference]
 */

/**
 * Every module that a source file names: imported, re-exported, required or used as a type.
 * @param {string} file
 */
export function findImports(file) {
  /** @type {Import[]} */
  const imports = [];
  /** @param {unknown} value */
  const visit = (value) => {
    if (typeof value !== "object" || value === null) return;
    const node = /** @type {SyntaxNode} */ (value);
    const source = sourceOf(node);
    const specifier = source?.value ?? source?.quasis?.[0]?.value.cooked;
    if (typeof specifier === "string") imports.push({ file, line: node.loc.start.line, specifier });
    for (const child of Object.values(node)) visit(child);
  };
  visit(parseFile(file).program);
  return imports;
}

/** @param {string} file */
function parseFile(file) {
  try {
    return parse(readFileSync(file, "utf8"), {
      sourceType: "module",
      createImportExpressions: true,
      errorRecovery: true,
      plugins: file.endsWith("x") ? ["typescript", "jsx"] : ["typescript"],
    });
  } catch (cause) {
    throw new Error(`${file} cannot be parsed: ${cause instanceof Error ? cause.message : cause}`, {
      cause,
    });
  }
}

/** @param {SyntaxNode} node */
function sourceOf(node) {
  switch (node.type) {
    case "TSImportType":
      return node.argument;
    case "TSImportEqualsDeclaration":
      return node.moduleReference?.expression;
    case "CallExpression":
      return LOADERS.includes((node.callee?.property ?? node.callee)?.name ?? "")
        ? node.arguments?.[0]
        : undefined;
    default:
      return node.source;
  }
}
