import { resolve } from "node:path";
import { isFile } from "@awf/files/internal";
import type { LoaderOptions } from "../loading/load-file.ts";
import type { Target } from "../notifications/target.ts";
import { codePaths } from "./code-paths.ts";

/** Splits `--require=./a.js`, and the script that `sh -c` is given. */
const BETWEEN_WORDS = /[\s=;&|<>()"'`]+/;
const MODULE = /\.[cm]?[jt]s$/;
const SCRIPT = /\.(?:[cm]?[jt]s|sh|bash|zsh|py|rb|pl)$/;

/**
 * The local files that decide what the notify commands run: each program, the files that its
 * arguments name, and their imports. An absent argument counts only if it is named like a script,
 * since it may be a file that the command is to write.
 */
export function commandPaths(targets: readonly Target[], loader: LoaderOptions): string[] {
  const paths = targets.flatMap(({ destination }) => {
    if (destination.kind !== "command") return [];
    const { cwd, words } = destination;
    const [program = "", ...args] = words;
    const pieces = args.flatMap((arg) => arg.split(BETWEEN_WORDS));
    return [
      // Every sandbox guards the folders on `PATH`.
      ...(program.includes("/") ? [resolve(cwd, program)] : []),
      ...args.map((arg) => resolve(cwd, arg)).filter(isFile),
      ...pieces
        .filter((piece) => !piece.includes("://"))
        .map((piece) => resolve(cwd, piece))
        .filter((path) => isFile(path) || SCRIPT.test(path)),
    ];
  });
  const modules = paths.filter((path) => MODULE.test(path));
  return [...new Set([...paths, ...(modules.length > 0 ? codePaths(modules, loader) : [])])];
}
