import { AsyncLocalStorage } from "node:async_hooks";
import { createHash } from "node:crypto";
import { AwfError } from "@awf/core";
import { keepOutOfTrees, markVariable, ownerMark } from "./marks.ts";
import { marksInUse, sweepNarrowly } from "./sweep.ts";

/** Runs the work of the step `id`. */
export type AroundStep = <Value>(id: string, work: () => Value) => Promise<Awaited<Value>>;

/**
 * Marks the processes that each step starts. Before a step runs again, kills those that it started
 * in an earlier attempt. What a finished step left running, such as a server, is left alone. `run`
 * is the same text in every attempt of a run, and `isFirst` is true in the first attempt.
 */
export function ownStepChildren(run: string, isFirst: boolean): AroundStep {
  const variable = markVariable(run);
  const current = new AsyncLocalStorage<() => string>();
  let leftBehind: Promise<ReadonlySet<string>> | undefined;

  return async (id, work): Promise<Awaited<ReturnType<typeof work>>> => {
    if (!leftBehind) {
      keepOutOfTrees(variable);
      exportPerStep(variable, () => current.getStore()?.());
      leftBehind = isFirst ? Promise.resolve(new Set()) : marksInUse(ownerMark(run));
    }
    const mark = lazyMark(id);
    const left = await leftBehind;
    if (left.size > 0 && left.has(mark()) && !(await sweepNarrowly(ownerMark(run) + mark()))) {
      throw new AwfError(
        "processes-survive",
        "Processes that this step started in an earlier attempt could not be ended. End those " +
          `that have ${variable}=${mark()} in their environment, and try again.`,
      );
    }
    return await current.run(mark, work);
  };
}

/** Most steps start no process, and so never need their mark. */
function lazyMark(id: string): () => string {
  let mark: string | undefined;
  return () => {
    mark ??= createHash("sha256").update(id).digest("hex").slice(0, 16);
    return mark;
  };
}

/**
 * Makes `process.env[name]` depend on which step reads it. Concurrent steps share one environment,
 * but any code that starts a process reads `process.env` just before, so a getter can set the
 * value.
 */
function exportPerStep(name: string, callersValue: () => string | undefined): void {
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
