import {
  hasResult,
  isJudgement,
  isSection,
  type Step,
  type StepIndex,
  type StepKind,
  type StepOf,
} from "@awf/core/internal";
import type { Gate } from "../assumptions/gate.ts";
import type { Probe } from "../attempt/probe.ts";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Scope } from "../scopes/scope.ts";
import { isScopeEnd } from "../scopes/scope-end.ts";
import { untilAborted } from "../scopes/signals.ts";
import type { Blame } from "./blame.ts";
import { AS_RECORDED, type Call, type Durable } from "./call.ts";
import type { Mismatch } from "./mismatch.ts";
import type { Policy, Preview, Remedy } from "./policy.ts";
import type { Progress } from "./progress.ts";
import type { Sequencer } from "./sequencer.ts";
import type { StepMatcher } from "./step-matcher.ts";
import { describeError, lostClassOf, restoreStepError } from "./thrown.ts";
import type { Admission, Waiter } from "./waiter.ts";

interface DurableCallsDeps {
  readonly steps: StepIndex;
  readonly writer: AttemptWriter;
  readonly progress: Progress;
  readonly policy: Policy;
  readonly sequencer: Sequencer;
  readonly matcher: StepMatcher;
  readonly gate: Gate;
  readonly blame: Blame;
  readonly restart: Pick<Restart, "track" | "isUndone">;
  readonly preview?: Preview;
  readonly probe?: Probe;
  /** Announces that the code inside `step` will not run again. */
  skip(step: Step): void;
}

/** Takes an asynchronous `wf` call to its result: hands back the recorded one, or else does the work. */
export class DurableCalls {
  readonly #deps: DurableCallsDeps;
  readonly #steps: StepIndex;
  readonly #progress: Progress;
  readonly #policy: Policy;
  readonly #sequencer: Sequencer;
  readonly #matcher: StepMatcher;
  readonly #gate: Gate;

  constructor(deps: DurableCallsDeps) {
    this.#deps = deps;
    this.#steps = deps.steps;
    this.#progress = deps.progress;
    this.#policy = deps.policy;
    this.#sequencer = deps.sequencer;
    this.#matcher = deps.matcher;
    this.#gate = deps.gate;
  }

  async run<Kind extends StepKind, Value>(
    scope: Scope,
    id: string,
    call: Call<Kind>,
    how: Durable<Kind, Value>,
  ): Promise<Value> {
    const { branch } = scope;
    const { kind, name, fingerprint } = call;
    const judgement = kind === "turn" || kind === "human";
    if (judgement && fingerprint !== undefined) {
      // A move that is under way may put a turn at this very id.
      while (this.#matcher.moving) await this.#matcher.moving;
      this.#matcher.findTurn(id, fingerprint);
      if (this.#matcher.moving) await this.#matcher.moving;
    }
    let step = this.#matcher.claim(branch, id, kind);
    const waiter = { branch, id, kind, name };
    if (step) this.#gate.noteUse(scope, call.reach);
    const differs = step?.fingerprint !== undefined && step.fingerprint !== fingerprint;
    if (judgement && fingerprint !== undefined) {
      const beyond = !step && !this.#progress.ahead(branch);
      this.#deps.preview?.asked.push({ id, fingerprint, beyond });
      if (!step || differs) this.#policy.askedAnew(waiter, fingerprint);
    }

    // A post or an event that reported a failure must not be replayed for one that reports success.
    const resends = !judgement && differs && step?.provisional === true;
    if (step && !resends && (hasResult(step) || (judgement && (differs || step.provisional)))) {
      const replayed = await this.#replay(scope, { ...waiter, step }, call, how);
      if (typeof replayed === "object") return replayed.value;
      if (replayed === "redo") step = undefined;
    } else if (step) this.#matcher.hand(branch, step, resends);

    const unfinished = step && !hasResult(step) && !step.withScope ? step : undefined;
    // A section's own code is replayed up to the point where it has work to do.
    const replays = isSection(kind) && (step?.branch === branch.path || step?.optional === true);
    const asking = { ...waiter, step, anywhere: resends };
    const admitting = replays ? undefined : this.admit(scope, asking);
    const admission = admitting && (await admitting);
    // A turn that has begun is already past the gate, and would block its agent if it waited now.
    const reach = kind === "turn" && unfinished ? undefined : call.reach;
    const isNew = !replays && admission !== "added" && admission !== "stand-in";
    const [basis] = reach && !isNew ? this.#gate.holding(scope, reach) : [];
    if (basis) await this.#refuseAdded(scope, id, basis.step);
    for (let held = isNew && this.#gate.wait(scope, reach); held; ) {
      await held;
      scope.signal.throwIfAborted();
      // Another branch may have met a mismatch meanwhile.
      await this.admit(scope, asking);
      held = this.#gate.wait(scope, reach);
    }
    if (!replays) branch.markNewWork();
    if (admission === "stand-in") {
      this.#deps.preview?.added.push(id);
      return how.standIn as Value;
    }
    const done = admission === "added" && !isSection(kind) ? this.#policy.adding() : undefined;
    const refusal = isNew && reach && this.#gate.refusal(scope, reach);
    const worked = isSection(kind) ? undefined : this.#gate.working(scope, reach);
    try {
      const value = await this.#work(scope, waiter, fingerprint, () =>
        refusal ? Promise.reject(refusal) : how.work(id, unfinished as StepOf<Kind> | undefined),
      );
      if (value !== AS_RECORDED) return value;
      const restored = await how.restore(this.#matcher.claim(branch, id, kind) as StepOf<Kind>);
      return (restored as { value: Value }).value;
    } finally {
      worked?.();
      done?.();
    }
  }

  /** Waits until the call may start its work. Returns nothing if it may start at once. */
  admit(scope: Scope, waiter: Waiter): Promise<Admission> | undefined {
    // A preview may halt the item whose failure would have cancelled this one.
    const anywhere =
      waiter.anywhere || (this.#deps.preview !== undefined && waiter.branch.cancelled);
    return this.#sequencer.work({ ...waiter, anywhere }, scope)?.then((admission) => {
      scope.signal.throwIfAborted();
      return admission;
    });
  }

  /** Has the policy deal with a step that is not what the code asks for. Rejects on a hold. */
  async differs(scope: Scope, mismatch: Mismatch): Promise<Exclude<Remedy, "hold">> {
    const remedy = await this.#policy.differs(scope.branch, mismatch);
    return remedy === "hold" ? untilAborted(scope.signal) : remedy;
  }

  /** Returns the step's recorded result, or says that its work must be redone or resumed. */
  async #replay<Kind extends StepKind, Value>(
    scope: Scope,
    waiter: Waiter & { readonly step: Step },
    { fingerprint: asked, text }: Call<Kind>,
    how: Durable<Kind, Value>,
  ): Promise<{ value: Value } | "redo" | "resume"> {
    const { branch, step } = waiter;
    await this.#sequencer.result(waiter, false, scope);
    // An abort releases the call out of order, which says nothing about the order of the code.
    if (scope.end) {
      this.#progress.hand(step);
      throw scope.end;
    }
    const first = this.#matcher.hand(branch, step);
    if (this.#steps.get(step.id) !== step) return "redo";
    if (step.provisional && isJudgement(step)) return this.#policy.redoFrom(branch, step);

    const isCompared = isJudgement(step) || step.kind === "call";
    const reworded = isCompared && asked !== undefined && asked !== step.fingerprint;
    // Nothing came of a cancelled item, or of a turn that its scope ended, so no edit matters there.
    const exempt = branch.cancelled || step.withScope;
    if (reworded && !step.withScope) {
      const mismatch = { kind: "reworded", step, asked, text } as const;
      const remedy = exempt ? "keep" : await this.differs(scope, mismatch);
      if (remedy === "redo") return remedy;
      if (remedy === "stand-in") return { value: how.standIn as Value };
      const last = this.#progress.isAtEnd(branch, step) || undefined;
      this.#policy.record({ type: "step-kept", step: step.id, fingerprint: asked, last });
    }
    if (!hasResult(step)) return "resume";

    if (first && ["step", "land", "stage", "call"].includes(step.kind)) this.#deps.skip(step);
    if (step.error) {
      const error = restoreStepError(step.id, step.error, how.errors);
      for (const around of branch.chain) around.lost = lostClassOf(error);
      this.#deps.blame.note(error, step.id);
      throw error;
    }
    const restored = await how.restore(step as StepOf<Kind>);
    if ("value" in restored) return restored;
    if (exempt) return untilAborted(scope.signal);
    const remedy = await this.differs(scope, { kind: "misfit", step, problem: restored.misfit });
    if (remedy === "fail") how.refuse?.(restored.misfit);
    return remedy === "stand-in" ? { value: how.standIn as Value } : "redo";
  }

  /** An upgrade lasts until its added steps have run, so it cannot wait for a confirmation. */
  #refuseAdded(scope: Scope, asked: string, assuming: string): Promise<never> {
    const step = this.#steps.get(assuming);
    if (!step) throw new Error(`The record has no ${assuming}, which made an assumption.`);
    this.#policy.hold({ kind: "unconfirmed", step, asked });
    return untilAborted(scope.signal);
  }

  /** Records what the work throws, and hands its outcome over in the order of the record. */
  async #work<Value>(
    scope: Scope,
    waiter: Waiter,
    hash: string | undefined,
    work: () => Promise<Value>,
  ): Promise<Value> {
    const { id, kind, branch } = waiter;
    const { restart } = this.#deps;
    const untrack = restart.track(id, branch);
    try {
      return await (this.#deps.probe?.aroundWork(id, work) ?? work());
    } catch (error) {
      if (isScopeEnd(error)) await this.#gate.untilStopped(scope);
      // A restart has stopped the work, which is not a failure.
      if (restart.isUndone(id)) await untilAborted(scope.signal);
      if (scope.end) throw error;
      this.#deps.blame.note(error, id);
      if (!isSection(kind)) {
        const failed = { type: "step-ended", step: id, error: describeError(error), hash } as const;
        await this.#deps.writer.submitOrThrow(failed);
      }
      throw error;
    } finally {
      untrack();
      const step = this.#steps.get(id);
      if (step && hasResult(step)) {
        branch.markNewWork();
        // With events, a stage may be entered again in the attempt that finished it.
        this.#progress.claim(step);
        this.#progress.hand(step);
      }
      await this.#sequencer.result({ ...waiter, step }, true, scope);
    }
  }
}
