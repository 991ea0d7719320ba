import { delimiter } from "node:path";
import type { AwfCommand } from "@awf/client/internal";
import { thisAwf } from "@awf/client/internal/own-awf";
import type { Launch } from "@awf/core";

export type Waking = NonNullable<Launch["waking"]>;

/**
 * Variables that describe one process. With its waker's `AWF_TREE_*`, a woken attempt would be
 * killed along with the waker's other children.
 */
const PER_PROCESS = /^(?:PWD|OLDPWD|SHLVL|_|AWF_TREE_.*)$/;
/** With one of these, an agent could answer its own questions, or start runs. */
const SERVER_TOKEN = /^AWF_(?:SERVE|WEBHOOK)_TOKEN$/;

/** The part of an environment that a run may have, when it goes on in another process. */
export function inheritable(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !PER_PROCESS.test(name) && !SERVER_TOKEN.test(name)),
  );
}

/**
 * What a later wake needs to start this awf again. Call it before the user's code can change the
 * environment.
 */
export function wakingHere(): Waking {
  return wakingWith(thisAwf(), process.env);
}

export function wakingWith(command: AwfCommand, env: NodeJS.ProcessEnv): Waking {
  return {
    ...command,
    path: env.PATH ?? "",
    variables: Object.keys(inheritable(env))
      .filter((name) => name !== "PATH")
      .sort(),
  };
}

/** A `--continue` adds to what the run has recorded, and its own `PATH` is searched first. */
export function combineWaking(here: Waking, earlier: Waking | undefined): Waking {
  if (!earlier) return here;

  return {
    ...here,
    path: combinePaths(here.path, earlier.path),
    variables: [...new Set([...here.variables, ...earlier.variables])].sort(),
  };
}

/** Joins values of `PATH`, in order, with each folder once. */
export function combinePaths(...paths: string[]): string {
  const folders = paths.flatMap((path) => path.split(delimiter));
  return [...new Set(folders)].filter(Boolean).join(delimiter);
}
