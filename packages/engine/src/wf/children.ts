import { messageOf } from "@awf/core";
import { canEndCall, nameProblem, passOf, qualify, type StepOf } from "@awf/core/internal";
import {
  type AnyWorkflow,
  type CallOptions,
  ChildStoppedError,
  isWorkflow,
  type WorkflowContext,
} from "@awf/workflow";
import type { Agents } from "../agents/agents.ts";
import { checkArgNames } from "../attempt/workflow-args.ts";
import { checkWorkflow, workflowWarnings } from "../attempt/workflow-file.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import { isObject } from "../schemas/forms.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import { parse } from "../schemas/schema.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";
import { untilAborted } from "../scopes/signals.ts";
import { hashOfArgs } from "./args-hash.ts";
import { recordable, restoreValue } from "./recorded-value.ts";
import { failedEnd } from "./section-end.ts";
import type { Stages } from "./stages.ts";

/** Far more than a real workflow needs. Each level makes every name and step id inside it longer. */
const DEEPEST_CALL = 32;

export type ChildCall = [workflow: AnyWorkflow, args?: unknown, options?: CallOptions];

/** The parts of a child workflow's `wf` that differ from its parent's. */
export interface Child {
  /** The qualified key of the call. */
  readonly key: string;
  stop(reason: string): never;
}

interface ChildrenDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly runScope: Scope;
  readonly agents: Pick<Agents, "stopAllIn">;
  readonly stages: Pick<Stages, "forget" | "noteFailure">;
  readonly cwd: string;
}

interface NewCall {
  readonly step: string;
  readonly key: string;
  readonly workflow: AnyWorkflow;
  readonly args: unknown;
  readonly hash: string | undefined;
  readonly recorded: StepOf<"call"> | undefined;
  contextFor(child: Child): WorkflowContext;
}

/** `wf.call`. Like a stage, a child is replayed until it has returned, and from then on skipped. */
export class Children {
  readonly #deps: ChildrenDeps;
  /** The keys that are taken, each with the path of the branch that took it. */
  readonly #taken = new Map<string | undefined, string>();
  readonly #warned = new Set<AnyWorkflow>();

  constructor(deps: ChildrenDeps) {
    this.#deps = deps;
    deps.replay.skipListeners.add((steps) => {
      for (const { kind, name, branch } of steps)
        if (kind === "call") this.#taken.set(name, branch);
    });
    deps.replay.rewindListeners.add((item) => {
      for (const [key, path] of this.#taken) if (path.startsWith(item)) this.#taken.delete(key);
    });
  }

  /** `around` is the key of the child workflow that makes this call, if any. */
  async call(
    outer: Scope,
    around: string | undefined,
    [workflow, args = {}, options = {}]: ChildCall,
    contextFor: NewCall["contextFor"],
  ): Promise<unknown> {
    const { writer, replay, cwd } = this.#deps;
    checkChild(workflow);
    checkOptions("wf.call", options, ["key"]);
    const key = this.#take(outer.branch, around, options.key ?? workflow.meta.name);
    const hash = hashOfArgs(args, writer.state, cwd);
    return replay.durable(
      outer,
      { kind: "call", name: key, fingerprint: hash },
      {
        restore: ({ value }) => restoreValue(value, undefined),
        work: (step, recorded) =>
          this.#work(outer, { step, key, workflow, args, hash, recorded, contextFor }),
      },
    );
  }

  #take(branch: Branch, around: string | undefined, name: string): string {
    const problem = nameProblem("the key of a call", name);
    if (problem) throw misuse(problem);
    const key = qualify(around, name);
    if (key.split("/").length > DEEPEST_CALL) {
      throw misuse(
        `Calls may nest ${DEEPEST_CALL} deep, and the call "${name}" would go deeper. If a workflow calls itself, give it a case in which it returns, or use a loop.`,
      );
    }
    const pass = passOf(branch.path);
    const takenIn = this.#taken.get(key);
    // A wake forgets the keys of earlier passes. To behave the same with or without a wake, every
    // new pass may use them again.
    if (takenIn !== undefined && (passOf(takenIn) ?? pass) === pass) {
      throw misuse(
        `A call already has the key "${key}". Give each call its own, as in wf.call(child, args, { key: "${name}-2" }).`,
      );
    }
    this.#taken.set(key, branch.path);
    return key;
  }

  /**
   * awf does not load a child's file itself, so a call is its first chance to check the definition.
   */
  #warnOnce(workflow: AnyWorkflow): void {
    if (this.#warned.has(workflow)) return;
    this.#warned.add(workflow);
    for (const message of workflowWarnings(workflow))
      this.#deps.writer.submitInBackground({ type: "log", message });
  }

  async #work(outer: Scope, call: NewCall): Promise<unknown> {
    const { writer, replay, runScope, agents, stages } = this.#deps;
    const { step, key: child, workflow, hash, recorded: owner } = call;
    if (!owner) this.#warnOnce(workflow);
    const name = `call ${child}`;
    const branch = outer.branch.fork(`${step}/`, { owner });
    const scope = outer.child({ name, callKey: child, branch });
    const stopAgents = (): Promise<void> => agents.stopAllIn(child, `${name} ended`);
    const started = { step, child, workflow: workflow.meta.name, hash };
    await writer.submitOrThrow({ type: "call-started", ...started });
    try {
      const { json, value } = await scope.run(async () => {
        const returned = await scope.call(() => this.#runCode(scope, call));
        const kept = await recordable(name, returned, undefined);
        const close = { type: "close-child", child } as const;
        await scope.call(() => replay.beforeWork(scope, { id: step, kind: "call" }));
        await scope.call(() =>
          writer.submitWhen((state) => canEndCall(state, child), close, scope),
        );
        return kept;
      });
      // The end comes last, since results must reach the code in the order that they are recorded.
      await stopAgents();
      await writer.submitOrThrow({
        type: "end-call",
        step,
        child,
        result: { ok: true, value: json },
      });
      return value;
    } catch (error) {
      // An attempt that is ending stops its agents itself, and may leave their work to the next
      // attempt. A rewind also stops them, and ends only the calls that it drops.
      if (scope.isRewound) throw error;
      if (!runScope.end) await stopAgents();
      if (!runScope.end && writer.state.calls?.has(child))
        await writer.submitOrThrow({ type: "end-call", step, child, ...failedEnd(outer, error) });
      throw error;
    } finally {
      stages.forget(child);
      replay.branches.close(step, outer);
    }
  }

  async #runCode(scope: Scope, { key, workflow, args, contextFor }: NewCall): Promise<unknown> {
    const { replay, stages } = this.#deps;
    const code = scope.child({ name: `call ${key}` });
    let stopped: { readonly error: Error; readonly at: Branch } | undefined;
    const stop = (reason: string): never =>
      replay.gate.stop(scope.branch.path, (at) => stopNow(reason, at));
    const stopNow = (reason: string, { branch, stage }: Scope): never => {
      const error = new ChildStoppedError(key, reason);
      stopped ??= { error, at: branch };
      stages.noteFailure(error, stage);
      code.abort(new ScopeEnd("cancelled", error.message));
      throw code.end;
    };
    try {
      return await code.run(() =>
        replay.branches.run(code, async () =>
          workflow.run(contextFor({ key, stop }), await parseChildArgs(workflow, key, args)),
        ),
      );
    } catch (error) {
      if (!stopped || scope.end) throw error;
      // As after a throw, the code must have reached all that the record has in these branches.
      for (const left of stopped.at.chain.filter(({ chain }) => chain.includes(scope.branch)))
        await replay.branches.leave(scope, stopped, left);
      if (replay.isHeld) await untilAborted(scope.signal);
      throw stopped.error;
    }
  }
}

/** Replaces the members of a child's `wf` that would take the run's events with ones that throw. */
export function refusingEvents(
  key: string,
): Pick<WorkflowContext, "signal" | "receive" | "select"> {
  const refusal = (member: string): Error =>
    misuse(
      `The child ${key} cannot use wf.${member}, because events go to a run. Wait in the parent, or use wf.race with a timer or with a signal that the parent hands over.`,
    );
  return {
    signal() {
      throw refusal("signal");
    },
    receive: () => Promise.reject(refusal("receive")),
    select() {
      throw refusal("select");
    },
  };
}

function checkChild(workflow: unknown): void {
  if (!isWorkflow(workflow))
    throw misuse(
      "wf.call takes a workflow first: what defineWorkflow gave, not its name or its file.",
    );
  try {
    checkWorkflow(workflow);
  } catch (error) {
    // Name the child, or the reader would look for the fault in the parent.
    throw misuse(`wf.call cannot run ${workflow.meta?.name ?? "this child"}. ${messageOf(error)}`);
  }
  if (Object.keys(workflow.events ?? {}).length === 0) return;
  throw misuse(
    `${workflow.meta.name} declares \`events\`, so it needs a run of its own and cannot be called. Send it an event with wf.emit instead.`,
  );
}

async function parseChildArgs(workflow: AnyWorkflow, key: string, args: unknown): Promise<unknown> {
  if (!isObject(args)) {
    throw misuse(
      `The args of call ${key} must be an object. Its key goes third, as in wf.call(child, {}, { key: "first" }).`,
    );
  }
  checkArgNames(workflow, args);
  if (!workflow.args) return {};
  const parsed = await parse(workflow.args, args);
  if (parsed.ok) return parsed.value;
  throw misuse(
    `The args of call ${key} do not fit the schema of ${workflow.meta.name}: ${parsed.problems.join("; ")}`,
  );
}
