import { readFileSync, realpathSync } from "node:fs";
import { extname, resolve } from "node:path";
import { compilerFor } from "@awf/client/internal/compiler";
import { AwfError, messageOf } from "@awf/core";
import type { Jiti } from "jiti";
import { providedModules } from "./provided-modules.ts";
import { unreadable } from "./unreadable.ts";
import { frameLines, userFrames } from "./user-frames.ts";

const EXTENSIONS = [".ts", ".mts", ".js", ".mjs"];
const COMMONJS_EXPORT = /^\s*(module\.exports|export)\s*=/m;
const SYNTAX_ERROR = /^\w*ParseError: (.*?)\s*\n\s*(\/.*):(\d+):\d+$/s;

export const FROM_COMMONJS: string =
  "Rename it to end in .js or .ts, and write `import` and `export default` in place of `require` and `module.exports`.";

/**
 * Reports a problem that is not fatal. `frames` are lines that show where it is in the user's code.
 */
export type Warn = (message: string, frames?: readonly string[]) => void;

export interface LoadOptions {
  /** The folder that `file`, and the paths in messages, are relative to. */
  readonly base: string;
  /** awf's home, where compiled files are kept. */
  readonly home: string;
  readonly warn: Warn;
}

export type LoaderOptions = Omit<LoadOptions, "base">;

/**
 * Runs the file and gives its default export. Throws a `usage` error that names the cause; `kind`
 * says what the file is, such as "workflow".
 */
export async function loadFile(
  kind: string,
  file: string,
  { base, ...loader }: LoadOptions,
): Promise<unknown> {
  const found = read(kind, file, base);
  try {
    return await evaluate(loaderFor(found.path, loader), found);
  } catch (error) {
    throw loadFailure(file, base, error);
  }
}

/**
 * Returns a function that runs an already loaded file again, with the local files that it imports.
 */
export function reloaderFor(
  kind: string,
  file: string,
  { base, home }: LoadOptions,
): () => Promise<unknown> {
  const found = read(kind, file, base);
  const jiti = loaderFor(found.path, { home, warn: () => undefined }, false);
  return () => evaluate(jiti, found);
}

async function evaluate(jiti: Jiti, { path, source }: ReturnType<typeof read>): Promise<unknown> {
  // By default jiti tries Node's loader first, and runs the file a second time if that throws.
  const options = { filename: path, async: true, forceTranspile: true };
  const exported = (await jiti.evalModule(source, options)) as { default?: unknown } | null;
  const [, commonJs] = COMMONJS_EXPORT.exec(source) ?? [];
  if (exported?.default !== undefined || !commonJs) return exported?.default;
  throw new Error(`Write \`export default\` in place of \`${commonJs} =\`.`);
}

export function loaderFor(path: string, { home, warn }: LoaderOptions, moduleCache = true): Jiti {
  return compilerFor(path, {
    home,
    moduleCache,
    virtualModules: providedModules(path),
    onBadTsconfig: (error) =>
      warn(`tsconfig.json could not be read, so its paths are unused: ${messageOf(error)}`),
  });
}

export function loadFailure(file: string, base: string, error: unknown): AwfError {
  const message = messageOf(error);
  const [, syntax, at, line] = SYNTAX_ERROR.exec(message) ?? [];
  const lines =
    syntax !== undefined && at !== undefined
      ? [`Syntax error: ${syntax}`, ...frameLines([{ file: at, line: Number(line) }], base)]
      : [message.replace(/\nRequire stack:.*/s, ""), ...frameLines(userFrames(error), base)];
  return new AwfError("usage", `${file} did not load. ${lines.join("\n")}`, { cause: error });
}

function read(kind: string, file: string, base: string): { path: string; source: string } {
  let found: { path: string; source: string };
  try {
    const path = realpathSync(resolve(base, file));
    found = { path, source: readFileSync(path, "utf8") };
  } catch (error) {
    throw unreadable(`The ${kind} file ${file}`, error);
  }
  if (EXTENSIONS.includes(extname(found.path))) return found;
  const advice = /\.c[jt]s$/.test(found.path) ? ` ${FROM_COMMONJS}` : "";
  throw new AwfError(
    "usage",
    `${file} is not a ${kind} file: those end in ${EXTENSIONS.join(", ")}.${advice}`,
  );
}
