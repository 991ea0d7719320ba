import type {
  AnyEventSchemas,
  AnySchema,
  Emitted,
  Human,
  RaceOptions,
  WaitOptions,
  WorkflowContext,
} from "@awf/workflow";
import type { Agents } from "../agents/agents.ts";
import { type Branches, signalOf } from "../events/arms.ts";
import type { EmitCall } from "../events/emit.ts";
import type { EventLoop } from "../events/event-loop.ts";
import type { Races } from "../events/races.ts";
import type { Timers } from "../events/timers.ts";
import type { Grants } from "../messaging/grants.ts";
import type { Participants } from "../messaging/participants.ts";
import type { HumanCall } from "../questions/human.ts";
import type { ItemRewinds } from "../rewinding/item-rewinds.ts";
import type { Scope } from "../scopes/scope.ts";
import type { WorkspaceParts } from "../workspace/assemble.ts";
import type { Landings } from "../workspace/landings.ts";
import { type Child, type ChildCall, type Children, refusingEvents } from "./children.ts";
import type { Observations } from "./observations.ts";
import { parallel } from "./parallel.ts";
import type { WorkArguments } from "./recorded-value.ts";
import type { Stages } from "./stages.ts";
import type { States } from "./states.ts";
import { type StepCall, type StepDeps, step } from "./step.ts";

/** Enough for a step's line and its helpers. In a `parallel`, dozens of awf's own frames follow. */
const STEP_FRAMES = 4;

/** What `wf` tells the code of its run. */
export type RunFacts = Pick<WorkflowContext, "runId" | "cwd" | "started">;

interface ContextDeps extends Omit<StepDeps, "checkpoints">, WorkspaceParts {
  readonly runScope: Scope;
  readonly observations: Observations;
  readonly states: States;
  readonly agents: Agents;
  readonly participants: Participants;
  readonly grants: Grants;
  readonly landings: Landings;
  readonly rewinds: ItemRewinds;
  readonly stages: Stages;
  readonly children: Children;
  readonly timers: Timers;
  readonly events: AnyEventSchemas;
  readonly races: Races;
  readonly loop: EventLoop;
  human(scope: Scope, prompt: string, options?: HumanCall): Promise<unknown>;
  emit(scope: Scope, ...given: EmitCall): Promise<Emitted>;
  stop(reason: string): never;
}

type Given = WorkArguments<{ readonly result?: AnySchema }>;

/**
 * Creates `wf`. Each member finds the scope that it is called in, and delegates to the module that
 * does the work. A `child` gets a `wf` of its own, which qualifies the names that it is given.
 */
export function createContext(facts: RunFacts, deps: ContextDeps, child?: Child): WorkflowContext {
  const own = child?.key;
  const { clock, writer, replay, runScope, observations, agents, stages, timers, loop } = deps;
  const call = <Value>(work: (scope: Scope) => Promise<Value>): Promise<Value> => {
    const scope = runScope.innermost();
    return scope.call(() => work(scope));
  };
  const stepDeps: StepDeps = { ...deps, child: own };
  const callStep = (name: string, ...given: StepCall): Promise<unknown> => {
    const scope = runScope.innermost();
    return scope.call((site) => step(stepDeps, scope, site, name, given), callStep, STEP_FRAMES);
  };

  return {
    runId: facts.runId,
    attempt: writer.attempt,
    cwd: facts.cwd,
    get deadline() {
      const { deadline } = runScope.innermost();
      return deadline === undefined ? undefined : new Date(deadline);
    },

    agents: {
      open: (spec) => call(() => agents.open(own, spec)),
      caller: (spec) => call(() => agents.caller(own, spec)),
      human: ((prompt: string, options?: HumanCall) =>
        call((scope) => deps.human(scope, prompt, options))) as Human,
    },
    participants: { connect: (spec) => call(() => deps.participants.connect(spec)) },
    messages: { allow: (route) => call((scope) => deps.grants.allow(scope, route)) },

    parallel: ((items, fn, options) =>
      call((scope) =>
        parallel({ clock, replay, rewinds: deps.rewinds }, scope, items, fn, options),
      )) as WorkflowContext["parallel"],
    stage: ((name: string, ...given: Given) =>
      call((scope) => stages.run(scope, own, name, given))) as WorkflowContext["stage"],
    step: callStep as WorkflowContext["step"],
    state: ((name: string, initial: unknown, options?: { schema?: AnySchema }) =>
      deps.states.open(own, name, initial, options)) as WorkflowContext["state"],
    call: ((...given: ChildCall) =>
      call((scope) =>
        deps.children.call(scope, own, given, (inner) => createContext(facts, deps, inner)),
      )) as WorkflowContext["call"],

    exec: (command, options) => call((scope) => deps.exec(scope, command, options)),
    land: (tree, options) => call((scope) => deps.landings.land(scope, tree, options)),
    worktree: (key, options) => call((scope) => deps.opener.open(scope, own, key, options)),

    stop: (reason) => (child ?? deps).stop(String(reason)),
    log: (message, fields) => observations.log(message, fields),
    usage: () => observations.usage(),
    now: () => observations.now(),

    started: child ? undefined : facts.started,
    signal: ((name: string) => signalOf(deps.events, name)) as WorkflowContext["signal"],
    timer: (name, when) => timers.timer(runScope.innermost(), name, when),
    sleep: (name, until) => call((scope) => timers.sleep(scope, name, until)),
    receive: (options) => call((scope) => loop.receive(scope, options)),
    race: ((name: string, branches: Branches, options?: RaceOptions) =>
      call((scope) => deps.races.race(scope, name, branches, options))) as WorkflowContext["race"],
    select: ((branches: Branches, options: WaitOptions = {}) => {
      const arms = loop.selectArms(branches, options);
      const next = async (): Promise<IteratorResult<unknown>> => {
        const value = await call((scope) => loop.selectNext(scope, arms, options));
        return value ? { value } : { value, done: true };
      };
      return { [Symbol.asyncIterator]: () => ({ next }) };
    }) as WorkflowContext["select"],
    emit: (...given: EmitCall) => call((scope) => deps.emit(scope, ...given)),
    ...(child && refusingEvents(child.key)),
  };
}
