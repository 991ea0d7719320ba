import { AsyncLocalStorage } from "node:async_hooks";
import { createHash } from "node:crypto";
import { AwfError } from "@awf/core";
import { keepOutOfTrees, markVariable, ownerMark } from "./marks.ts";
import { marksInUse, sweepNarrowly } from "./sweep.ts";

/** Runs the work of the step `id`. */
export type AroundStep = <Value>(id: string, work: () => Value) => Promise<Awaited<Value>>;

/**
 * Marks the processes that each step starts, and ends those of an earlier attempt before that step
 * runs again. What a finished step left running, such as a server, is left alone. `run` is the same
 * text in every attempt of one run, and `isFirst` says that there has been no other.
 */
export function ownStepChildren(run: string, isFirst: boolean): AroundStep {
  const variable = markVariable(run);
  const current = new AsyncLocalStorage<string>();
  let leftBehind: Promise<ReadonlySet<string>> | undefined;

  return async (id, work): Promise<Awaited<ReturnType<typeof work>>> => {
    if (!leftBehind) {
      keepOutOfTrees(variable);
      exportByCaller(variable, () => current.getStore());
      leftBehind = isFirst ? Promise.resolve(new Set()) : marksInUse(ownerMark(run));
    }
    const mark = createHash("sha256").update(id).digest("hex").slice(0, 16);
    if ((await leftBehind).has(mark) && !(await sweepNarrowly(ownerMark(run) + mark))) {
      throw new AwfError(
        "processes-survive",
        "Processes that this step started in an earlier attempt could not be ended. End those " +
          `that have ${variable}=${mark} in their environment, and try again.`,
      );
    }
    return await current.run(mark, work);
  };
}

/**
 * Steps run side by side in one environment. Whatever starts a process reads `process.env` just
 * before, so that is the moment to put the caller's value there.
 */
function exportByCaller(name: string, callersValue: () => string | undefined): void {
  let env = process.env;
  Object.defineProperty(process, "env", {
    configurable: true,
    enumerable: true,
    get() {
      const value = callersValue();
      if (value === env[name]) return env;
      if (value === undefined) delete env[name];
      else env[name] = value;
      return env;
    },
    set(replacement: NodeJS.ProcessEnv) {
      env = replacement;
    },
  });
}
