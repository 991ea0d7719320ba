import type { Json } from "@awf/core";
import { commandText } from "@awf/core/internal";
import type { Workspace } from "@awf/engine";
import type { CodeLog } from "./code-log.ts";
import type { PassRecord } from "./pass-record.ts";
import type { RepeatableScripts } from "./repeatable-scripts.ts";
import { withRealGlobals } from "./simulated-globals.ts";

/** A pass has come to work that has no script, and no value from the first pass. */
export class NotCovered extends Error {
  readonly step: string | undefined;
  /** The script to suggest, as source code. */
  readonly script: string;

  constructor(what: string, step: string | undefined, script: string) {
    super(`${what} has no script.`);
    this.step = step;
    this.script = script;
  }
}

/** What the first pass did for real. */
export interface RealValues {
  readonly record: PassRecord;
  /** By the `stableId` of the work. `id` is the one that it had in the first pass. */
  readonly results: Map<string, { readonly id: string; readonly result: Promise<unknown> }>;
}

interface GuardDeps {
  readonly scripts: RepeatableScripts;
  readonly record: PassRecord;
  readonly log: CodeLog;
  /** What may run for real in this pass. Commands and git need a folder of the user's. */
  readonly mayRun: "nothing" | "steps" | "everything";
  readonly real: RealValues | undefined;
  /** Holds the plain folders that stand in for worktrees. */
  readonly scratch: string;
  currentStep(): string | undefined;
  /** As `wf.state(name).set(value)` in the step whose work is being done. */
  setState(name: string, value: Json): void;
  /** Ends the pass. */
  fail(error: Error): void;
}

/**
 * Wraps `workspace`, so that work with no script runs only if `mayRun` allows. Otherwise the first
 * pass's real value is reused.
 */
export function guardedWorkspace(workspace: Workspace, deps: GuardDeps): Workspace {
  const { scripts, record, log, mayRun, real, scratch, currentStep, setState, fail } = deps;
  const { steps, commands, checks, landings, worktrees } = workspace;
  const isReal = mayRun === "everything";

  function notCovered(
    what: string,
    step: string | undefined,
    option: string,
    key: string,
    example: string,
  ): never {
    const error = new NotCovered(what, step, `${option}: { ${JSON.stringify(key)}: ${example} }`);
    fail(error);
    throw error;
  }
  function kept<Value>(id: string, work: () => Value | Promise<Value>): Promise<Value> {
    const result = withRealGlobals(async () => work());
    real?.results.set(scripts.stableId(id), { id, result });
    return result;
  }
  const reused = <Value>(id: string): Promise<Value> | undefined =>
    real?.results.get(scripts.stableId(id))?.result as Promise<Value> | undefined;

  return {
    ...workspace,
    steps: {
      run(request) {
        const { id, name } = request;
        const unscripted = (): unknown => {
          if (mayRun !== "nothing") return kept(id, request.real);
          const first = real?.results.get(scripts.stableId(id));
          if (!real || !first)
            return notCovered(`The step "${name}"`, id, "steps", name, "undefined");
          for (const [state, value] of real.record.statesSetIn(first.id)) setState(state, value);
          // Prefer the recorded value, since the code may have mutated the returned object.
          const { values } = real.record;
          return values.has(first.id) ? values.get(first.id) : first.result;
        };
        return steps ? steps.run({ ...request, real: unscripted }) : unscripted();
      },
    },
    commands: {
      outputOf: (request) => commands.outputOf(request),
      async run(request) {
        const text = commandText(request.command);
        const step = currentStep();
        if (request.purpose !== "exec" || scripts.has("exec", text))
          return withRealGlobals(() => commands.run(request));
        if (isReal) return kept(`${step}`, () => commands.run(request));
        return (
          reused(`${step}`) ??
          notCovered(`The command "${text}"`, step, "exec", text, '{ stdout: "" }')
        );
      },
    },
    checks: {
      standInFor(agent) {
        const scripted = checks?.standInFor(agent);
        if (isReal || scripts.has("check", agent)) return scripted;
        return async (request) => {
          const { result, output } =
            real?.record.verdicts.get(record.checkId(agent, request.try)) ?? {};
          if (result)
            return result === "unchanged" ? "no change" : { ok: result === "passed", output };
          if (request.command === undefined) return scripted?.(request);
          return notCovered(
            `The check of ${agent}`,
            record.workOf(agent).step,
            "check",
            agent,
            "{ ok: true }",
          );
        };
      },
    },
    landings: {
      abandon: (worktree, request) => landings.abandon(worktree, request),
      async tryOnce(worktree, request) {
        const { key } = worktree;
        if (scripts.has("land", key)) return landings.tryOnce(worktree, request);
        const id = `${currentStep()} ${request.problems.length}`;
        if (isReal) return kept(id, () => landings.tryOnce(worktree, request));
        return (
          reused(id) ??
          notCovered(`The landing of ${key}`, currentStep(), "land", key, "{ landed: true }")
        );
      },
    },
    worktrees: {
      ...worktrees,
      plan(task, wish) {
        const id = `worktree ${task.key}`;
        log.worktrees.add(task.key);
        if (isReal && !scripts.has("worktree", task.key))
          return kept(id, () => worktrees.plan(task, wish));
        return reused(id) ?? worktrees.plan({ ...task, project: scratch }, wish);
      },
    },
  };
}
