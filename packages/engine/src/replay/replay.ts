import { type Clock, type Fact, LIMITS } from "@awf/core";
import {
  hasResult,
  isChecked,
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
import { unlessAborted, untilAborted } from "../scopes/signals.ts";
import { Blame } from "./blame.ts";
import { BranchCode } from "./branch-code.ts";
import type { Call, Durable, Immediate } from "./call.ts";
import { ContinuePolicy } from "./continue-policy.ts";
import { type Dismissal, Dismissals } from "./dismissals.ts";
import { DurableCalls } from "./durable-calls.ts";
import { HoldPolicy } from "./hold-policy.ts";
import type { Mismatch } from "./mismatch.ts";
import type { Policy, PolicyDeps, Preview, Remedy } from "./policy.ts";
import { Progress } from "./progress.ts";
import { Sequencer } from "./sequencer.ts";
import { StepMatcher } from "./step-matcher.ts";
import { UpgradePolicy } from "./upgrade-policy.ts";
import type { Waiter } from "./waiter.ts";

/** How long code that is busy outside `wf` may delay the first new work of other branches. */
const GRACE_MS = 2000;
/** The same for an upgrade or a preview, which must see all the code that it can. */
const LONG_GRACE_MS = 60_000;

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

  readonly #deps: ReplayDeps;
  readonly #steps: StepIndex;
  readonly #progress: Progress;
  readonly #policy: Policy;
  readonly #sequencer: Sequencer;
  readonly #matcher: StepMatcher;
  readonly #calls: DurableCalls;
  readonly #dismissals: Dismissals;
  /** Whether the current call comes from a rewound item, so that nothing may be recorded. */
  #isMuted = false;

  constructor(deps: ReplayDeps) {
    const { steps, writer, clock, activity, runScope, preview } = deps;
    this.#deps = deps;
    this.#steps = steps;
    this.totals = steps;
    this.blame = new Blame(steps);
    const progress = new Progress(steps);
    this.#progress = progress;
    const recheck = (): void => this.#sequencer.recheck();
    const endPreview = deps.onPreviewed;
    const policy = policyFor(deps, {
      steps,
      progress,
      writer,
      activity,
      preview,
      recheck,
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
    this.#dismissals = new Dismissals({ writer, progress, policy });
    this.#matcher = new StepMatcher({
      ...{ steps, writer, progress, policy },
      stillHas: deps.stillHas,
      onHanded: () => this.#dismissals.recordCaughtUp(),
    });
    this.#calls = new DurableCalls({
      ...{ steps, writer, progress, policy, preview },
      sequencer: this.#sequencer,
      matcher: this.#matcher,
      gate: this.gate,
      blame: this.blame,
      restart: deps.restart,
      probe: deps.probe,
      skip: (step) => this.skip(step),
    });
    const blocked = this.#sequencer.caughtUp.then(() => activity.whenBlocked());
    this.caughtUp = unlessAborted(runScope.signal, blocked);
  }

  get isHeld(): boolean {
    return this.#policy.isHeld;
  }

  /** The position of the latest recorded result that the code was handed. */
  get position(): number {
    return this.#matcher.position;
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
    const result = this.#calls.run(scope, id, call, how);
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
    const step = this.#matcher.claim(branch, id, kind);
    if (step) {
      this.#matcher.hand(branch, step);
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
    await this.#calls.admit(scope, {
      ...call,
      branch: scope.branch,
      step: this.#steps.get(call.id),
    });
  }

  /** Resolves when an agent may start on its messages, or when `signal` aborts. */
  beforeInput(signal: AbortSignal): Promise<void> {
    return this.#sequencer.input(signal);
  }

  /** See `DurableCalls.differs`. */
  differs(scope: Scope, mismatch: Mismatch): Promise<Exclude<Remedy, "hold">> {
    return this.#calls.differs(scope, mismatch);
  }

  /** See `StepMatcher.findList`. */
  findList(id: string, asked: { label?: string; code: string }): Promise<unknown> | undefined {
    return this.#matcher.findList(id, asked);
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

  /** Closes an agent or releases a participant, once that is safe. See `Dismissals`. */
  dismiss(branch: Branch, command: Dismissal): Promise<void> {
    return this.#dismissals.dismiss(branch, command);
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

  #tellProbe({ path, inEffect }: Branch, id: string, call: Call<StepKind>): void {
    this.#deps.probe?.called({ ...call, id, branch: path, inEffect });
  }
}

function policyFor({ writer, continued, keepsRewording }: ReplayDeps, deps: PolicyDeps): Policy {
  const { upgradingAfter } = writer.state;
  if (upgradingAfter !== undefined) return new UpgradePolicy(deps, upgradingAfter);
  return continued ? new ContinuePolicy(deps) : new HoldPolicy(deps, keepsRewording);
}
