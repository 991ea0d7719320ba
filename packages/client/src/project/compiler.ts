import { mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti, JitiOptions } from "jiti";

/**
 * In compiled code, types are gone and every import has become a call. The compiler renames a file's
 * own `require` to `_require`, and wraps the import of a template literal in a function.
 */
const CALL = /\b(?:jitiImport\(\w+\)\)\)|jitiImport|_?require\d*)\(/;
const COMMENTS = /(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*/;
const STRING = /(["'`])((?:\\.|(?!\1|\$\{)[^\\\n])+)\1/;
const IMPORT = new RegExp(CALL.source + COMMENTS.source + STRING.source, "g");
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|(.))/gi;
export const SCRIPT: RegExp = /\.[cm]?[jt]sx?$/;

export interface CompilerOptions
  extends Pick<JitiOptions, "moduleCache" | "virtualModules" | "interopDefault"> {
  /** awf's home, where compiled files are kept. Without it, nothing is written. */
  readonly home?: string;
  /** Called if the tsconfig cannot be read, in which case its `paths` are not used. */
  onBadTsconfig?(error: unknown): void;
}

/** Compiles, resolves and runs the user's `file`, and the files that it imports. */
export function compilerFor(
  file: string,
  { home, onBadTsconfig, ...given }: CompilerOptions,
): Jiti {
  // `import` would first scan the whole of jiti for the names that it exports.
  const { createJiti }: typeof import("jiti") = createRequire(import.meta.url)("jiti");
  const options = {
    fsCache: home !== undefined && privateCache(home),
    // jiti's interop freezes a binding at its first read, and hides a missing default export.
    interopDefault: false,
    ...given,
  };
  try {
    return createJiti(file, { ...options, tsconfigPaths: true });
  } catch (error) {
    // A tsconfig may extend a package that is not installed, and few files need its paths.
    onBadTsconfig?.(error);
    return createJiti(file, options);
  }
}

/** Only this user may read it, since a compiled configuration has every secret that its source has. */
function privateCache(home: string): string | false {
  const folder = join(home, "cache", "workflows");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  } catch {
    return false;
  }
}

/**
 * The specifiers that a file imports, even those not yet executed. It searches the compiled code,
 * so a file that is in the cache costs no compiler. Text that looks like an import counts too.
 */
export function importsOf(filename: string, jiti: Jiti): string[] {
  if (!SCRIPT.test(filename)) return [];
  const source = readFileSync(filename, "utf8");
  const code = jiti.transform({ source, filename, ts: /tsx?$/.test(filename), async: true });
  return [...code.matchAll(IMPORT)].map(([, , specifier = ""]) => unescaped(specifier));
}

/** The compiler writes a specifier such as `./é.ts` with escapes. */
function unescaped(text: string): string {
  return text.replace(
    ESCAPE,
    (_escape, byte?: string, unit?: string, point?: string, plain = "") => {
      const digits = byte ?? unit ?? point;
      return digits === undefined ? plain : String.fromCodePoint(Number.parseInt(digits, 16));
    },
  );
}

/** The file that `importer` gets for `specifier`, if there is one. */
export function resolveImport(specifier: string, importer: string, jiti: Jiti): string | undefined {
  const url = jiti.esmResolve(specifier, { parentURL: importer, try: true });
  return url?.startsWith("file:") ? fileURLToPath(url) : undefined;
}
