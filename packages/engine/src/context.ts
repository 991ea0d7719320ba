import type { History, JsonObject } from "@awf/core";
import type { EventSchemas, Human, Schema, WaitOptions, WorkflowContext } from "@awf/workflow";
import type { AttemptParts } from "./attempt-parts.ts";
import { type EmitCall, type EmitTo, emit } from "./events/emit.ts";
import { sleep, timer } from "./events/timers.ts";
import { type Branches, EventWaits } from "./events/waits.ts";
import type { Grants } from "./grants.ts";
import { parallel } from "./parallel.ts";
import { type HumanCall, human } from "./questions/human.ts";
import type { WorkArguments } from "./recorded-value.ts";
import type { Roster } from "./roster.ts";
import { toJson } from "./schemas/to-json.ts";
import type { Scope } from "./scopes/scope.ts";
import type { Stages } from "./stages.ts";
import { step } from "./step.ts";
import type { Worktrees } from "./worktrees.ts";

export interface ContextParts extends AttemptParts {
  readonly runId: string;
  readonly cwd: string;
  readonly roster: Roster;
  readonly grants: Grants;
  readonly worktrees: Worktrees;
  readonly stages: Stages;
  readonly history: History;
  readonly events: EventSchemas;
  readonly started: WorkflowContext["started"];
  readonly emitTo?: EmitTo;
  stop(reason: string): never;
}

type Given = WorkArguments<{ readonly result?: Schema }>;

/** `wf`: each member finds the scope that it is called in, and hands over to its mechanism. */
export function createContext(parts: ContextParts): WorkflowContext {
  const { clock, ledger, replay, roster, stages, history } = parts;
  const waits = new EventWaits(parts, parts.events);
  const call = <Value>(work: (scope: Scope) => Promise<Value>): Promise<Value> => {
    const scope = parts.scope.innermost();
    return scope.call(() => work(scope));
  };

  return {
    runId: parts.runId,
    attempt: ledger.attempt,
    cwd: parts.cwd,
    get deadline() {
      const { deadline } = parts.scope.innermost();
      return deadline === undefined ? undefined : new Date(deadline);
    },

    agents: {
      open: (spec) => call(() => roster.open(spec)),
      caller: (spec) => call(() => roster.caller(spec)),
      human: ((prompt: string, options?: HumanCall) =>
        call((scope) => human(parts, scope, prompt, options))) as Human,
    },
    participants: { connect: (spec) => call(() => roster.connect(spec)) },
    messages: { allow: (route) => call((scope) => parts.grants.allow(scope, route)) },

    parallel: ((items, fn, options) =>
      call((scope) => parallel(parts, scope, items, fn, options))) as WorkflowContext["parallel"],
    stage: ((name: string, ...given: Given) =>
      call((scope) => stages.run(scope, name, given))) as WorkflowContext["stage"],
    step: ((name: string, ...given: Given) =>
      call((scope) => step(parts, scope, name, given))) as WorkflowContext["step"],

    worktree: (key, options) => call(() => parts.worktrees.open(key, options)),

    stop: (reason) => parts.stop(String(reason)),
    log(message, given) {
      const fields = toJson(given, "The fields of wf.log", "allowed") as JsonObject | undefined;
      ledger.note({ type: "log", message: String(message), fields });
    },
    usage: () => structuredClone(history.operations),
    now() {
      const { branch } = parts.scope.innermost();
      const step = branch.nextStep("now");
      const recorded = replay.recall(branch, step);
      if (recorded) return Number(recorded.value);
      const value = clock.now();
      ledger.note({ type: "step-ended", step, value });
      return value;
    },

    started: parts.started,
    signal: ((name: string) => waits.signal(name)) as WorkflowContext["signal"],
    timer: (name, when) => timer(parts, parts.scope.innermost(), name, when),
    sleep: (name, until) => call((scope) => sleep(parts, scope, name, until)),
    receive: (options) => call((scope) => waits.receive(scope, options)),
    race: ((name: string, branches: Branches, options?: WaitOptions) =>
      call((scope) => waits.race(scope, name, branches, options))) as WorkflowContext["race"],
    select: ((branches: Branches, options: WaitOptions = {}) => {
      const arms = waits.armsOf(branches, options);
      const next = async (): Promise<IteratorResult<unknown>> => {
        const value = await call((scope) => waits.selectNext(scope, arms, options));
        return value ? { value } : { value, done: true };
      };
      return { [Symbol.asyncIterator]: () => ({ next }) };
    }) as WorkflowContext["select"],
    emit: (...given: EmitCall) => call((scope) => emit(parts, scope, parts.emitTo, ...given)),
  };
}
