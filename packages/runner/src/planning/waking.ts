import { delimiter } from "node:path";
import { type AwfCommand, ownAwf } from "@awf/client/internal";
import type { Launch } from "@awf/core";

export type Waking = NonNullable<Launch["waking"]>;

/** These describe one process. The marks would have a woken attempt ended with its waker's. */
const OF_ONE_PROCESS = /^(?:PWD|OLDPWD|SHLVL|_|AWF_TREE_.*)$/;
/** With one of these, an agent could answer its own questions, or start runs. */
const SERVER_TOKEN = /^AWF_(?:SERVE|WEBHOOK)_TOKEN$/;

/** The part of an environment that a run may have, when it goes on in another process. */
export function inheritable(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !OF_ONE_PROCESS.test(name) && !SERVER_TOKEN.test(name)),
  );
}

/** How to start this awf again. Read it before any of the user's code can change the environment. */
export function wakingHere(): Waking {
  return wakingWith(
    ownAwf() ?? { node: process.execPath, awf: process.argv[1] ?? "" },
    process.env,
  );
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
  const folders = [here.path, earlier.path].flatMap((path) => path.split(delimiter));
  return {
    ...here,
    path: [...new Set(folders)].filter(Boolean).join(delimiter),
    variables: [...new Set([...here.variables, ...earlier.variables])].sort(),
  };
}
