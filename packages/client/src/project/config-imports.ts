import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, extname, isAbsolute, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";

const TYPESCRIPT = [".ts", ".mts", ".cts", ".tsx"];
const SCRIPTS = [...TYPESCRIPT, ".js", ".mjs", ".cjs", ".jsx"];

/** The parts of Babel's syntax tree that an import can have. */
interface SyntaxNode {
  readonly type: string;
  readonly name?: string;
  readonly value?: unknown;
  readonly importKind?: string;
  readonly source?: SyntaxNode | null;
  readonly callee?: SyntaxNode;
  readonly arguments?: readonly SyntaxNode[];
  readonly expression?: SyntaxNode;
}

interface Babel {
  readonly types: { traverseFast(node: SyntaxNode, visit: (node: SyntaxNode) => void): void };
}

/**
 * The paths whose change may change what a configuration exports: its file, the local files that it
 * imports, and the manifest of each package that those import. They are parsed and not traced,
 * because Node does not tell which ES modules it has loaded. Slow, since it loads the compiler.
 */
export function configSources(file: string): string[] {
  const paths = new Set([file]);
  const jiti = compilerFor(file);
  const scripts = new Set([resolved(file, file, jiti) ?? file]);
  for (const script of scripts) {
    paths.add(script);
    for (const specifier of importsOf(script, jiti)) {
      // awf's own packages hold nobody's configuration.
      if (isBuiltin(specifier) || specifier.startsWith("@awf/")) continue;
      const isPath = specifier.startsWith(".") || isAbsolute(specifier);
      const named = isPath ? resolve(dirname(script), specifier) : manifestOf(specifier, script);
      if (named !== undefined) paths.add(named);
      const found = resolved(specifier, script, jiti);
      if (found !== undefined && (isPath || !found.includes(`${sep}node_modules${sep}`)))
        scripts.add(found);
    }
  }
  return [...paths];
}

function compilerFor(file: string): Jiti {
  const { createJiti }: typeof import("jiti") = createRequire(import.meta.url)("jiti");
  try {
    return createJiti(file, { fsCache: false, tsconfigPaths: true });
  } catch {
    // The tsconfig cannot be read, so no import has gone through its paths.
    return createJiti(file, { fsCache: false });
  }
}

/** Empty for a file that cannot be parsed. Fixing that file changes its own stamp. */
function importsOf(filename: string, jiti: Jiti): string[] {
  const extension = extname(filename);
  if (!SCRIPTS.includes(extension)) return [];
  const specifiers: string[] = [];
  const collect = ({ types }: Babel) => ({
    pre({ ast }: { ast: { program: SyntaxNode & { body: unknown[] } } }) {
      types.traverseFast(ast.program, (node) => {
        const specifier = specifierIn(node)?.value;
        if (typeof specifier === "string") specifiers.push(specifier);
      });
      // Only the parse is wanted, so leave nothing to compile.
      ast.program.body = [];
    },
    visitor: {},
  });
  try {
    const source = readFileSync(filename, "utf8");
    const ts = TYPESCRIPT.includes(extension);
    jiti.transform({ source, filename, ts, async: true, babel: { plugins: [collect] } });
  } catch {
    // Running the configuration reports it.
  }
  return specifiers;
}

function specifierIn(node: SyntaxNode): SyntaxNode | null | undefined {
  if (node.type === "TSExternalModuleReference") return node.expression;
  if (node.callee?.type === "Import" || node.callee?.name === "require") return node.arguments?.[0];
  return node.importKind === "type" ? undefined : node.source;
}

function resolved(specifier: string, importer: string, jiti: Jiti): string | undefined {
  try {
    return realpathSync(fileURLToPath(jiti.esmResolve(specifier, { parentURL: importer })));
  } catch {
    return undefined;
  }
}

/**
 * The package's package.json. Symlinks are not resolved, since an upgrade may move the link and
 * leave the old version in place.
 */
function manifestOf(specifier: string, below: string): string | undefined {
  const folder = dirname(below);
  if (folder === below) return undefined;
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1);
  const manifest = join(folder, "node_modules", ...name, "package.json");
  return existsSync(manifest) ? manifest : manifestOf(specifier, folder);
}
