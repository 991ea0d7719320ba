import { readFileSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import type { Environment } from "@awf/harness";
import { existingRealPath, trace } from "./paths.ts";

const LARGEST_LAUNCHER = 16_384;
const MOST_LAUNCHERS = 4;

export function pathFolders(env: Environment): string[] {
  return (env.PATH ?? "").split(delimiter).flatMap((folder) => (folder ? resolve(folder) : []));
}

/** A folder of programs, and the libraries that are installed beside it. */
export function withLibraries(folder: string): string[] {
  if (basename(folder) !== "bin") return [folder];
  return [folder, ...["lib", "libexec"].map((name) => join(dirname(folder), name))];
}

/** Where a program is installed, also when links or shell launchers stand in front of it. */
export function installationOf(program: string, depth = 0): string[] {
  const { real, links } = trace(program);
  const launched = depth < MOST_LAUNCHERS ? launchedBy(real) : [];
  return [
    // A package's dependencies can be anywhere in the outermost node_modules.
    ...(/^.*?\/node_modules(?=\/)/.exec(real) ?? withLibraries(dirname(real))),
    real,
    ...links,
    ...launched.flatMap((next) => installationOf(next, depth + 1)),
  ];
}

/** The programs and scripts that a shell script names by a whole path, or from its own folder. */
function launchedBy(file: string): string[] {
  if (!isFile(file) || statSync(file).size > LARGEST_LAUNCHER) return [];
  const text = readFileSync(file, "utf8").replaceAll("$basedir", dirname(file));
  if (!/^#!.*sh\b/.test(text)) return [];
  return [...text.matchAll(/'(\/[^'\n]+)'|"(\/[^"\n]+)"|\s(\/[^\s"';]+)/g)]
    .flatMap((match) => existingRealPath(match[1] ?? match[2] ?? match[3] ?? "") ?? [])
    .filter((path) => isFile(path) && (statSync(path).mode & 0o111 || /\.[cm]?js$/.test(path)));
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}
