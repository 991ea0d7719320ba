import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";

/** Every module that a source file names: imported, re-exported, required or used as a type. */
export function findImports(file) {
  const imports = [];
  const visit = (node) => {
    if (typeof node !== "object" || node === null) return;
    const source = sourceOf(node);
    const specifier = source?.value ?? source?.quasis?.[0].value.cooked;
    if (typeof specifier === "string") {
      // `import { type A }` does not count: it still loads the module.
      const typesOnly =
        node.type === "TSImportType" || (node.importKind ?? node.exportKind) === "type";
      imports.push({ file, line: node.loc.start.line, specifier, typesOnly });
    }
    for (const child of Object.values(node)) visit(child);
  };
  visit(parseFile(file).program);
  return imports;
}

function parseFile(file) {
  try {
    return parse(readFileSync(file, "utf8"), {
      sourceType: "module",
      createImportExpressions: true,
      errorRecovery: true,
      plugins: file.endsWith("x") ? ["typescript", "jsx"] : ["typescript"],
    });
  } catch (cause) {
    throw new Error(`${file} cannot be parsed: ${cause.message}`, { cause });
  }
}

function sourceOf(node) {
  switch (node.type) {
    case "TSImportType":
      return node.argument;
    case "TSImportEqualsDeclaration":
      return node.moduleReference.expression;
    case "CallExpression":
      return node.callee.name === "require" ? node.arguments[0] : undefined;
    default:
      return node.source;
  }
}
