import { type Clock, type CommandOf, type Fact, LIMITS } from "@awf/core";
import {
  hasResult,
  isChecked,
  isImmediate,
  isJudgement,
  isSection,
  isSetAside,
  pairList,
  pairSetAside,
  rankOf,
  type Step,
  type StepIndex,
  type StepKind,
  type StepOf,
} from "@awf/core/internal";
import { Gate, type GateDeps } from "../assumptions/gate.ts";
import { lapsesIn } from "../assumptions/lapse.ts";
import type { Probe } from "../attempt/probe.ts";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { isScopeEnd } from "../scopes/scope-end.ts";
import { unlessAborted, untilAborted } from "../scopes/signals.ts";
import { Blame } from "./blame.ts";
import { BranchCode } from "./branch-code.ts";
import { AS_RECORDED, type Call, type Durable, type Immediate } from "./call.ts";
import { ContinuePolicy } from "./continue-policy.ts";
import { HoldPolicy } from "./hold-policy.ts";
import type { Mismatch } from "./mismatch.ts";
import type { Policy, PolicyDeps, Preview, Remedy } from "./policy.ts";
import { Progress } from "./progress.ts";
import { Sequencer } from "./sequencer.ts";
import { describeError, lostClassOf, restoreStepError } from "./thrown.ts";
import { UpgradePolicy } from "./upgrade-policy.ts";
import type { Admission, Waiter } from "./waiter.ts";

/** How long code that is busy outside `wf` may delay the first new work of other branches. */
const GRACE_MS = 2000;
/** The same for an upgrade or a preview, which must see all the code that it can. */
const LONG_GRACE_MS = 60_000;

type Dismissal = CommandOf<"close-agent" | "release">;

export interface ReplayDeps extends Pick<GateDeps, "worktreeOf"> {
  readonly steps: StepIndex;
  readonly writer: AttemptWriter;
  /** Not the `WatchedClock`, because replay's timers must not wake a parked run. */
  readonly clock: Clock;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly restart: Restart;
  /** The operator asked for this attempt with `--continue`. */
  readonly continued: boolean;
  /** The workflow's `onChange: "keep"`. */
  readonly keepsRewording: boolean;
  readonly preview?: Preview;
  readonly probe?: Probe;
  /** Whether the workflow's code still has the function that a `parallel` recorded. */
  stillHas(code: string): boolean;
  restoreFiles(): Promise<void>;
  /** This and `onPreviewed` must each end the attempt. */
  onHeld(mismatch: Mismatch): void;
  onPreviewed(): void;
}

/**
 * The one mechanism behind every `wf` call: a recorded result is handed back, and otherwise the
 * work is done and recorded. The attempt's `Policy` says what happens on a mismatch.
 *
 * Three marks on a recorded step bend that rule, each after something went wrong:
 * - `withScope`: a timeout or a cancel ended it, so the code never got a result. It runs anew.
 * - `optional`: a rewind before it may change the code's path, so it need not be reached.
 * - `provisional`: it followed a failure that is being tried again. Such a post or event is sent
 *   anew if its text has changed, and such a turn is always redone.
 */
export class Replay {
  /**
   * Summaries of the recorded steps. A caller gets a step itself only through `durable` or
   * `immediate`.
   */
  readonly totals: Pick<
    StepIndex,
    | "committed"
    | "confirmations"
    | "earlierWork"
    | "folders"
    | "generationOf"
    | "operationStarts"
    | "switchOf"
  >;
  readonly blame: Blame;
  readonly branches: BranchCode;
  readonly gate: Gate;
  /**
   * Resolves once the code has caught up with the record, and every branch is blocked in a `wf`
   * call.
   */
  readonly caughtUp: Promise<void>;
  /** Called with a step whose code is skipped, and with all the steps inside it. */
  readonly skipListeners: Set<(steps: readonly Step[]) => void> = new Set();
  /** Called with the path of a rewound item, so that each listener forgets what the item did. */
  readonly rewindListeners: Set<(item: string) => void> = new Set();
  /** The position of the latest recorded result that the code was handed. */
  position = 0;

  readonly #deps: ReplayDeps;
  readonly #steps: StepIndex;
  readonly #hasOptionalLists: boolean;
  /** The set-aside turns as they were when the attempt began, which is what its dry run saw. */
  readonly #setAside: readonly Step[];
  readonly #progress: Progress;
  readonly #policy: Policy;
  readonly #sequencer: Sequencer;
  /**
   * Dismissals that wait for a rewound item to catch up. The attempt as a whole has already caught
   * up.
   */
  readonly #dismissals = new Map<Dismissal, Branch>();
  /** Whether the current call comes from a rewound item, so that nothing may be recorded. */
  #isMuted = false;
  /** The write that gives a turn another id, while that write is under way. */
  #trading: Promise<unknown> | undefined;

  constructor(deps: ReplayDeps) {
    const { steps, writer, clock, activity, runScope, preview } = deps;
    this.#deps = deps;
    this.#steps = steps;
    this.totals = steps;
    this.#hasOptionalLists = steps.all().some((it) => it.kind === "parallel" && it.optional);
    this.#setAside = [...steps.optionalTurns].filter((turn) => isSetAside(steps, turn));
    this.blame = new Blame(steps);
    const progress = new Progress(steps);
    this.#progress = progress;
    const look = (): void => this.#sequencer.look();
    const endPreview = deps.onPreviewed;
    const policy = policyFor(deps, {
      steps,
      progress,
      writer,
      activity,
      preview,
      look,
      endPreview,
      restoreFiles: deps.restoreFiles,
      blame: this.blame,
    });
    this.#policy = policy;
    this.#sequencer = new Sequencer({
      clock,
      activity,
      progress,
      arbiter: policy,
      restart: deps.restart,
      root: runScope.branch,
      startsCaughtUp: writer.attempt === 1 && !preview,
      graceMs: preview || policy instanceof UpgradePolicy ? LONG_GRACE_MS : GRACE_MS,
      patienceMs: preview?.exploring ? 0 : LIMITS.replayPatienceMs,
      onHeld: () => policy.mismatch && deps.onHeld(policy.mismatch),
    });
    writer.gatherWith(() => this.#sequencer.afterFreshResults());
    this.gate = new Gate({ writer, activity, runScope, worktreeOf: deps.worktreeOf });
    this.branches = new BranchCode({
      gate: this.gate,
      runScope,
      confirmations: steps.confirmations,
      onClose(id) {
        for (const lapse of lapsesIn(writer.state, steps, id)) policy.record(lapse);
      },
      progress,
      policy,
      sequencer: this.#sequencer,
      isPreview: this.isPreview,
    });
    const blocked = this.#sequencer.caughtUp.then(() => activity.whenBlocked());
    this.caughtUp = unlessAborted(runScope.signal, blocked);
  }

  get isHeld(): boolean {
    return this.#policy.isHeld;
  }

  get isPreview(): boolean {
    return this.#deps.preview !== undefined;
  }

  /** Whether the replay waits for code that may be busy with something that awf cannot see. */
  get waitsForCode(): boolean {
    return this.#sequencer.waitsForCode;
  }

  /** Gives the call's recorded result when its turn comes, or else does its work once that may start. */
  durable<Kind extends StepKind, Value>(
    scope: Scope,
    call: Call<Kind>,
    how: Durable<Kind, Value>,
  ): Promise<Value> {
    const id = call.id ?? scope.branch.nextStep(call.kind, call.name);
    this.#tellProbe(scope.branch, id, call);
    const result = this.#replayOrWork(scope, id, call, how);
    if (!this.isPreview) return result;
    return result.finally(() => this.branches.haltPreview(scope, this.#steps.get(id)));
  }

  /** Like `durable`, for a synchronous call, or for a call that has code of its own to replay. */
  immediate<Kind extends StepKind, Value>(
    branch: Branch,
    call: Call<Kind>,
    { restore, work }: Immediate<Kind, Value>,
  ): Value {
    const { kind, name } = call;
    const id = call.id ?? branch.nextStep(kind, name);
    if (branch.isRewound) return this.#unrecorded(() => work(id));
    this.#tellProbe(branch, id, call);
    const step = this.#claim(branch, id, kind);
    if (step) {
      this.#hand(branch, step);
      return restore(step as StepOf<Kind>, (around) => this.#steps.childrenOf(around));
    }
    if (isChecked(kind) && kind !== "item" && kind !== "loop") {
      // Format 1 has no record of a `parallel` with no steps, so only the steps inside one can tell.
      const passed =
        kind !== "parallel" && !branch.cancelled && this.#progress.firstUnreached(branch);
      if (passed)
        this.#policy.addedAtOnce({ kind: "added", step: passed, asked: id, lost: branch.lost });
      branch.markNewWork();
    }
    return work(id);
  }

  /**
   * Call when the item at `path` has been rewound in this attempt. Its remaining steps are then
   * replayed.
   */
  startAgain(path: string): void {
    const item = this.#steps.get(path);
    if (item) this.#progress.startAgain(item);
    this.blame.forget(path);
    for (const listener of this.rewindListeners) listener(path);
  }

  /** Announces that the code of this stage or item will not run again. */
  skip(step: Step): void {
    const steps = this.#steps.subtree(step);
    for (const listener of this.skipListeners) listener(steps);
  }

  /**
   * Waits until new work may start. For work that no `durable` call covers, such as taking an
   * event.
   */
  async beforeWork(scope: Scope, call: Pick<Waiter, "id" | "kind">): Promise<void> {
    await this.#admit(scope, { ...call, branch: scope.branch, step: this.#steps.get(call.id) });
  }

  /** Resolves when an agent may start on its messages, or when `signal` aborts. */
  beforeInput(signal: AbortSignal): Promise<void> {
    return this.#sequencer.input(signal);
  }

  /** Has the policy deal with a step that is not what the code asks for. Rejects on a hold. */
  async differs(scope: Scope, mismatch: Mismatch): Promise<Exclude<Remedy, "hold">> {
    const remedy = await this.#policy.differs(scope.branch, mismatch);
    return remedy === "hold" ? untilAborted(scope.signal) : remedy;
  }

  /** Moves the record of this `parallel` to `id`, if a rewind or an edit has left it under another. */
  findList(id: string, asked: { label?: string; code: string }): Promise<unknown> | undefined {
    const { adoptsEdits } = this.#policy;
    if (!adoptsEdits && !this.#hasOptionalLists) return undefined;
    const mayMove = (step: Step): boolean =>
      step.attempt < this.#deps.writer.attempt &&
      !this.#progress.isClaimed(step) &&
      (adoptsEdits || step.optional === true);
    const as = pairList(this.#steps, id, asked, mayMove, this.#deps.stillHas);
    if (as === undefined) return undefined;
    return this.#deps.writer.submitOrThrow({ type: "step-kept", step: id, as });
  }

  /** Has the policy deal with recorded items that the list no longer has. Rejects on a hold. */
  async skipped(scope: Scope, steps: readonly Step[]): Promise<void> {
    const [step] = steps;
    if (step) await this.#policy.skipped(steps, { kind: "unreached", step });
    if (step && this.isHeld) await untilAborted(scope.signal);
  }

  /**
   * Holds the run on a recorded value that a synchronous call cannot use, except under
   * `--continue`.
   */
  misfitAtOnce(step: Step, problem: string): void {
    if (this.#policy.keepsFailures) this.#policy.hold({ kind: "misfit", step, problem });
  }

  /** Records a fact that nobody waits for, unless the replay ends in a hold. */
  record(fact: Fact): void {
    if (!this.#isMuted) this.#policy.record(fact);
  }

  /**
   * Closes an agent or releases a participant, which ends their open questions. A `finally` block
   * may do this while the code unwinds towards a mismatch. So if a question is still open, the
   * dismissal waits until the code has caught up.
   */
  async dismiss(branch: Branch, command: Dismissal): Promise<void> {
    const { writer } = this.#deps;
    const key = command.type === "release" ? command.participant : command.agent;
    const { questions, requests } = writer.state;
    const inUse =
      requests.has(key) || [...questions.values()].some((it) => [it.from, it.to].includes(key));
    const ahead = inUse && this.#progress.ahead(branch);
    if (ahead && this.#progress.isKept(ahead)) this.#dismissals.set(command, branch);
    else if (this.isHeld || ahead) this.#policy.record(command);
    else await writer.submitOrThrow(command);
  }

  /** Whether the code is still behind the record, at this point of `branch`. */
  isBehind(branch: Branch): boolean {
    return this.#progress.ahead(branch) !== undefined;
  }

  /** Whether an unfinished step that `matches` has yet to be taken up by this attempt's code. */
  isComing(matches: (step: Step) => boolean): boolean {
    const admitting = new Set(this.#sequencer.workers.map(({ step }) => step));
    return this.#steps
      .all()
      .some((it) => !it.end && matches(it) && (admitting.has(it) || this.#progress.isComing(it)));
  }

  /** When a turn got its result, so that a race can compare it. Returns nothing until then. */
  endOfTurn(id: string): Pick<StepOf<"turn">, "end" | "endedAt" | "after"> | undefined {
    const step = this.#steps.find("turn", id);
    return step && hasResult(step) ? step : undefined;
  }

  /** Whether a step that was recorded lies in code that this attempt does not run again. */
  skips(id: string): boolean {
    const step = this.#steps.get(id);
    const isReused = (it: Step): boolean => hasResult(it) && this.#progress.isClaimed(it);
    return !step || this.#steps.ancestorsOf(step).some(isReused);
  }

  /** Call when the attempt is ending. */
  end(): void {
    this.#sequencer.close();
    if (!this.#deps.writer.state.ending) this.#policy.flush();
  }

  #unrecorded<Value>(work: () => Value): Value {
    this.#isMuted = true;
    try {
      return work();
    } finally {
      this.#isMuted = false;
    }
  }

  #dismissCaughtUp(): void {
    for (const [command, branch] of this.#dismissals) {
      if (!branch.isRewound && (this.isHeld || this.isBehind(branch))) continue;
      this.#dismissals.delete(command);
      if (!branch.isRewound) this.#policy.record(command);
    }
  }

  #tellProbe({ path, inEffect }: Branch, id: string, call: Call<StepKind>): void {
    this.#deps.probe?.called({ ...call, id, branch: path, inEffect });
  }

  /**
   * Like `findList`, for a turn or a question that was set aside, or that has the id of one that
   * was.
   */
  #findTurn(id: string, fingerprint: string): void {
    const aside = this.#setAside.filter((turn) => !this.#progress.isClaimed(turn));
    const as = aside.length > 0 && pairSetAside(this.#steps, { id, fingerprint }, aside);
    if (!as) return;
    this.#trading = this.#deps.writer
      .submitOrThrow({ type: "step-kept", step: id, as })
      .finally(() => {
        this.#trading = undefined;
      });
  }

  /** The only place where a call finds its recorded step. */
  #claim(branch: Branch, id: string, kind: StepKind): Step | undefined {
    const step = this.#steps.get(id);
    if (step?.kind !== kind) return undefined;
    // Makes `Progress` fix the branch's expected order now, before any of its steps is moved.
    this.#progress.firstUnreached(branch);
    this.#progress.claim(step);
    return step;
  }

  async #replayOrWork<Kind extends StepKind, Value>(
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
      while (this.#trading) await this.#trading;
      this.#findTurn(id, fingerprint);
      if (this.#trading) await this.#trading;
    }
    let step = this.#claim(branch, id, kind);
    const waiter = { branch, id, kind, name };
    if (step) this.gate.noteUse(scope, call.reach);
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
    } else if (step) this.#hand(branch, step, resends);

    const unfinished = step && !hasResult(step) && !step.withScope ? step : undefined;
    // A section's own code is replayed up to the point where it has work to do.
    const replays = isSection(kind) && (step?.branch === branch.path || step?.optional === true);
    const asking = { ...waiter, step, anywhere: resends };
    const admitting = replays ? undefined : this.#admit(scope, asking);
    const admission = admitting && (await admitting);
    // A turn that has begun is already past the gate, and would block its agent if it waited now.
    const reach = kind === "turn" && unfinished ? undefined : call.reach;
    const isNew = !replays && admission !== "added" && admission !== "stand-in";
    const [basis] = reach && !isNew ? this.gate.holding(scope, reach) : [];
    if (basis) await this.#refuseAdded(scope, id, basis.step);
    for (let held = isNew && this.gate.wait(scope, reach); held; ) {
      await held;
      scope.signal.throwIfAborted();
      // Another branch may have met a mismatch meanwhile.
      await this.#admit(scope, asking);
      held = this.gate.wait(scope, reach);
    }
    if (!replays) branch.markNewWork();
    if (admission === "stand-in") {
      this.#deps.preview?.added.push(id);
      return how.standIn as Value;
    }
    const done = admission === "added" && !isSection(kind) ? this.#policy.adding() : undefined;
    const refusal = isNew && reach && this.gate.refusal(scope, reach);
    const worked = isSection(kind) ? undefined : this.gate.working(scope, reach);
    try {
      const value = await this.#work(scope, waiter, fingerprint, () =>
        refusal ? Promise.reject(refusal) : how.work(id, unfinished as StepOf<Kind> | undefined),
      );
      if (value !== AS_RECORDED) return value;
      const restored = await how.restore(this.#claim(branch, id, kind) as StepOf<Kind>);
      return (restored as { value: Value }).value;
    } finally {
      worked?.();
      done?.();
    }
  }

  /** Returns the step's recorded result, or says that its work must be redone or resumed. */
  async #replay<Kind extends StepKind, Value>(
    scope: Scope,
    waiter: Waiter & { readonly step: Step },
    { fingerprint: asked, text }: Call<Kind>,
    how: Durable<Kind, Value>,
  ): Promise<{ value: Value } | "redo" | "resume"> {
    const { branch, step } = waiter;
    await this.#sequencer.result(waiter, false, scope.signal);
    // An abort releases the call out of order, which says nothing about the order of the code.
    if (scope.signal.aborted) this.#progress.hand(step);
    scope.signal.throwIfAborted();
    const first = this.#hand(branch, step);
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
      this.record({ type: "step-kept", step: step.id, fingerprint: asked, last });
    }
    if (!hasResult(step)) return "resume";

    if (first && ["step", "land", "stage", "call"].includes(step.kind)) this.skip(step);
    if (step.error) {
      const error = restoreStepError(step.id, step.error, how.errors);
      for (const around of branch.chain) around.lost = lostClassOf(error);
      this.blame.note(error, step.id);
      throw error;
    }
    const restored = await how.restore(step as StepOf<Kind>);
    if ("value" in restored) return restored;
    if (exempt) return untilAborted(scope.signal);
    const remedy = await this.differs(scope, { kind: "misfit", step, problem: restored.misfit });
    if (remedy === "fail") how.refuse?.(restored.misfit);
    return remedy === "stand-in" ? { value: how.standIn as Value } : "redo";
  }

  /**
   * Notes that the code has been handed `step`. If that is out of the recorded order, as it can be
   * after an edit, records the new order. Returns whether this was the first time.
   */
  #hand(branch: Branch, step: Step, replaced = false): boolean {
    if (!this.#progress.hand(step)) return false;
    this.#dismissCaughtUp();
    const own = step.branch === branch.path && !branch.inEffect && !branch.cancelled;
    if (isChecked(step.kind)) branch.lost = undefined;
    if (!own || replaced || step.withScope) return true;
    const rank = rankOf(step);
    const checked = isChecked(step.kind);
    if (checked ? step.optional || rank < branch.rank : branch.rank === Infinity) {
      this.record({ type: "step-kept", step: step.id, moved: true });
      branch.markNewWork();
    } else if (hasResult(step) && !isImmediate(step.kind)) branch.rank = rank;
    if (hasResult(step)) this.position = Math.max(this.position, rank);
    return true;
  }

  /** An upgrade lasts until its added steps have run, so it cannot wait for a confirmation. */
  #refuseAdded(scope: Scope, asked: string, assuming: string): Promise<never> {
    const step = this.#steps.get(assuming);
    if (!step) throw new Error(`The record has no ${assuming}, which made an assumption.`);
    this.#policy.hold({ kind: "unconfirmed", step, asked });
    return untilAborted(scope.signal);
  }

  #admit(scope: Scope, waiter: Waiter): Promise<Admission> | undefined {
    // A preview may halt the item whose failure would have cancelled this one.
    const anywhere = waiter.anywhere || (this.isPreview && waiter.branch.cancelled);
    return this.#sequencer.work({ ...waiter, anywhere }, scope.signal)?.then((admission) => {
      scope.signal.throwIfAborted();
      return admission;
    });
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
      if (isScopeEnd(error)) await this.gate.untilStopped(scope);
      // A restart has stopped the work, which is not a failure.
      if (restart.isUndone(id)) await untilAborted(scope.signal);
      if (scope.end) throw error;
      this.blame.note(error, id);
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
      await this.#sequencer.result({ ...waiter, step }, true, scope.signal);
    }
  }
}

function policyFor({ writer, continued, keepsRewording }: ReplayDeps, deps: PolicyDeps): Policy {
  const { upgradingAfter } = writer.state;
  if (upgradingAfter !== undefined) return new UpgradePolicy(deps, upgradingAfter);
  return continued ? new ContinuePolicy(deps) : new HoldPolicy(deps, keepsRewording);
}
