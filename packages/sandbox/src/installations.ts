import { closeSync, openSync, readSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { findProgram, isFile, isProgram, trace } from "@awf/files/internal";
import type { Environment } from "@awf/harness";

const LARGEST_LAUNCHER = 16_384;
const MAX_LAUNCHERS = 4;

/** A folder of programs, and the libraries that are installed beside it. */
export function withLibraries(folder: string): string[] {
  if (basename(folder) !== "bin") return [folder];
  return [folder, ...["lib", "libexec"].map((name) => join(dirname(folder), name))];
}

/**
 * The paths that a program needs in order to run: its installation and its interpreter's, followed
 * through symlinks and shell launchers. Each program is listed by its given path and its real path.
 */
export function installationOf(program: string, env: Environment, depth = 0): string[] {
  const { real } = trace(program);
  const started = depth < MAX_LAUNCHERS ? startedBy(real, env) : [];
  return [
    // A package's dependencies can be anywhere in the outermost node_modules.
    ...(/^.*?\/node_modules(?=\/)/.exec(real) ?? withLibraries(dirname(real))),
    real,
    program,
    ...started.flatMap((next) => installationOf(next, env, depth + 1)),
  ];
}

/** The first program of this name on `PATH`, as a list of one or none. */
export function onPath(name: string, env: Environment): string[] {
  const program = findProgram(name, env);
  return program === undefined ? [] : [program];
}

/**
 * A script's interpreter. For a shell launcher, also `node` and the programs it names by absolute
 * path.
 */
function startedBy(file: string, env: Environment): string[] {
  const text = beginningOf(file);
  const [, interpreter, rest = ""] = /^#![ \t]*(\/\S+)(.*)/.exec(text) ?? [];
  if (interpreter === undefined) return [];
  const searched =
    basename(interpreter) === "env" && rest.split(/\s+/).find((word) => /^\w[^=]*$/.test(word));
  const interpreters = [interpreter, ...(searched ? onPath(searched, env) : [])];
  if (!/^#!.*sh\b/.test(text) || statSync(file).size > LARGEST_LAUNCHER) return interpreters;

  const launcher = text.replaceAll("$basedir", dirname(file));
  const named = [...launcher.matchAll(/'(\/[^'\n]+)'|"(\/[^"\n]+)"|\s(\/[^\s"';]+)/g)]
    .map((match) => match[1] ?? match[2] ?? match[3] ?? "")
    .filter((path) => isProgram(path) || (isFile(path) && /\.[cm]?js$/.test(trace(path).real)));
  return [...interpreters, ...named, ...(/\snode\s/.test(text) ? onPath("node", env) : [])];
}

/** Empty if the file cannot be read, as with an execute-only program. */
function beginningOf(file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const bytes = Buffer.alloc(LARGEST_LAUNCHER);
    return bytes.toString("utf8", 0, readSync(descriptor, bytes));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
