import {
  type AttemptProcess,
  AwfError,
  type Clock,
  canComplete,
  type Ending,
  isSuspension,
  messageOf,
  type RunRecord,
  type Store,
  type Usage,
} from "@awf/core";
import type { WorkflowContext } from "@awf/workflow";
import { Slots } from "./agents/slots.ts";
import type { AttemptParts } from "./attempt-parts.ts";
import { type ContextParts, createContext } from "./context.ts";
import { Grants } from "./grants.ts";
import type { AgentHost } from "./hosting/host.ts";
import { Ledger } from "./ledger.ts";
import { watchQuestionTimeouts } from "./question-timer.ts";
import type { Journal } from "./replay/journal.ts";
import { Replay } from "./replay/replay.ts";
import { Roster } from "./roster.ts";
import { toJson } from "./schemas/to-json.ts";
import { Activity } from "./scopes/activity.ts";
import { Scope } from "./scopes/scope.ts";
import { isScopeEnd, ScopeEnd } from "./scopes/scope-end.ts";
import { Stages } from "./stages.ts";
import { Suspension } from "./suspension.ts";
import { WatchedClock } from "./watched-clock.ts";
import { type CheckOut, Worktrees } from "./worktrees.ts";

export interface AttemptResult {
  readonly ending: Ending;
  /** What was thrown, when that is why it failed. */
  readonly error?: unknown;
  /** Of the whole run. */
  readonly usage: Usage;
  /** It did nothing new, and ended where the last attempt did. */
  readonly repeated?: true;
  /** It stopped at this stage, whose record cannot be reused. */
  readonly fromStage?: string;
}

export interface AttemptSetup
  extends Pick<
    ContextParts,
    "runId" | "cwd" | "history" | "events" | "started" | "emitTo" | "operator" | "onActivity"
  > {
  /** Already holds this attempt's start. */
  readonly record: RunRecord;
  readonly journal: Journal;
  readonly store: Store;
  readonly clock: Clock;
  readonly host: AgentHost;
  readonly checkOut?: CheckOut;
  /** Of the attempt before. */
  readonly earlierProcess?: AttemptProcess;
  code(wf: WorkflowContext): unknown;
}

type Conclusion = Pick<AttemptResult, "ending" | "error" | "fromStage">;

/** One process's work on a run, from the workflow's first line to the recorded ending. */
export class Attempt {
  readonly ref: string;
  readonly number: number;
  readonly record: RunRecord;
  /** Never rejects. By then the ending is recorded, if it can be, and the host is closed. */
  readonly ended: Promise<AttemptResult>;
  /** The workflow's own code has returned or thrown. In a suspended attempt it never does. */
  unwound: Promise<void> = Promise.resolve();

  readonly #parts: ContextParts;
  #conclusion: Conclusion | undefined;

  constructor(setup: AttemptSetup) {
    this.record = setup.record;
    this.ref = setup.record.state.ref;
    this.number = setup.record.state.attempt;
    this.#parts = this.#assemble(setup);
    this.ended = this.#run(setup);
  }

  /** Whether the workflow's own code is running, or waits for something that awf cannot see. */
  get inCode(): boolean {
    return this.#parts.activity.inCode;
  }

  /** Gives an agent the operator's word: in mid-turn where its harness can, else with its next. */
  tell(agent: string, text: string): Promise<"steered" | "queued"> {
    return this.#parts.roster.tell(agent, text);
  }

  cancel(reason: string): void {
    this.#conclude({ ending: { outcome: "cancelled", reason } });
  }

  /** Winds the agents down, and keeps the open questions for a later attempt. */
  interrupt(reason: string): void {
    this.#conclude({ ending: { outcome: "interrupted", reason } });
  }

  fail(error: unknown): void {
    // Code that was left running in an ended scope is told so; that fails nothing.
    if (!isScopeEnd(error))
      this.#conclude({ ending: { outcome: "failed", reason: messageOf(error) }, error });
  }

  #assemble(setup: AttemptSetup): ContextParts {
    const { record, journal, host, cwd, operator, onActivity } = setup;
    const activity = new Activity(setup.clock);
    const clock = new WatchedClock(setup.clock, () => activity.look());
    const fail = (error: unknown): void => this.fail(error);
    const ledger = new Ledger(record, activity, fail);
    const scope = new Scope(clock, activity, {
      name: "the run",
      deadline: record.state.start?.deadline,
    });
    scope.branch.diverge(journal.floorsAt(""));
    const suspension = new Suspension(() => parts, clock, {
      isOpen: (agent) => roster.isOpen(agent),
      releaseAll: () => roster.releaseAll(),
      stage: () => stages.blame(),
      interrupt: (reason) => this.interrupt(reason),
      budgetSpent: (reason) =>
        this.#conclude({ ending: { outcome: "interrupted", reason, budgetSpent: true } }),
    });
    const parts: AttemptParts = {
      ...{ clock, activity, ledger, scope, suspension, fail, operator, onActivity },
      replay: new Replay(journal, ledger, clock, activity, scope.signal),
      slots: new Slots(host.maxAgents ?? Infinity),
      entries: () => activity.during("work", () => setup.store.read(this.ref, 0)),
      stageScope: () => stages.scope,
    };
    activity.onIdle(() => void suspension.onIdle().catch(fail));

    const stop = (reason: string, fromStage?: string): never => {
      // Code that was left running in an ended scope no longer speaks for the run.
      scope.innermost().signal.throwIfAborted();
      this.#conclude({ ending: { outcome: "stopped", reason, stage: fromStage }, fromStage });
      throw scope.end;
    };
    const stages: Stages = new Stages(parts, (stage, why) =>
      stop(`The stage cannot be reused: ${why}. Redo it with --from-stage ${stage}.`, stage),
    );
    const grants = new Grants(parts);
    const worktrees = new Worktrees(parts, cwd, setup.checkOut);
    const roster: Roster = new Roster(parts, host, cwd, worktrees, grants);
    return { ...setup, ...parts, stages, grants, worktrees, roster, stop };
  }

  /** The first cause wins. */
  #conclude(conclusion: Conclusion): void {
    const { scope, stages } = this.#parts;
    const { ending, error } = conclusion;
    if (scope.end || ending.outcome === "completed") return;
    this.#conclusion = {
      ...conclusion,
      ending: { ...ending, stage: ending.stage ?? stages.blame(error) },
    };
    const why = isSuspension(ending) ? "suspended" : "attempt-ended";
    scope.abort(new ScopeEnd(why, `the run ended (${ending.outcome}): ${ending.reason}`));
  }

  async #run(setup: AttemptSetup): Promise<AttemptResult> {
    const { scope, ledger, roster, stages, suspension } = this.#parts;
    const stopWatching = this.#watch(setup);
    try {
      await scope.run(() => scope.call(() => this.#complete(setup)));
    } catch (error) {
      // Nothing else aborts the attempt's scope without a conclusion.
      this.#conclusion ??= {
        ending: { outcome: "timed-out", reason: messageOf(error), stage: stages.blame() },
      };
    }
    await roster.stopped();
    suspension.close();
    stopWatching();
    await setup.host.close(this.#conclusion?.ending.outcome ?? "completed");

    let result = this.#conclusion;
    const own = (): Ending | undefined => setup.history.attempts[this.number - 1]?.ending;
    try {
      if (result && !own()) await ledger.write({ type: "end-attempt", ending: result.ending });
    } catch (error) {
      result = { ending: { outcome: "failed", reason: messageOf(error) }, error };
    }
    const ending = own() ?? result?.ending;
    if (!ending) throw new Error("The attempt ended with no ending.");
    const before = setup.history.attempts[this.number - 2]?.ending;
    const same = JSON.stringify(before) === JSON.stringify(ending);
    const repeated = (same && !isSuspension(ending) && !setup.journal.didWork) || undefined;
    return { ...result, ending, repeated, usage: ledger.state.usage };
  }

  async #complete({ code, host, earlierProcess }: AttemptSetup): Promise<void> {
    const { scope, ledger, activity } = this.#parts;
    try {
      if (earlierProcess !== undefined)
        await activity.during("work", () => host.endEarlier?.(earlierProcess));
      const returned = await scope.child({ name: "the workflow" }).run(() => {
        const running = (async () => code(createContext(this.#parts)))();
        this.unwound = running.then(
          () => undefined,
          (error) => this.#threw(error),
        );
        return running;
      });
      const value = toJson(returned, "The workflow's value", "allowed");
      const ending = { outcome: "completed", value } as const;
      await ledger.writeWhen(canComplete, { type: "end-attempt", ending }, scope.signal);
    } catch (error) {
      this.#threw(error);
    }
  }

  #threw(error: unknown): void {
    const timedOut = isScopeEnd(error) && error.why === "timed-out";
    this.#conclude({
      ending: { outcome: timedOut ? "timed-out" : "failed", reason: messageOf(error) },
      error,
    });
  }

  /** Follows what is done to the run, by this process or another, until the result is called. */
  #watch({ record, store }: AttemptSetup): () => void {
    const { clock, activity, fail } = this.#parts;
    const stops = [
      store.watch(() => void record.catchUp().catch(fail), this.ref),
      watchQuestionTimeouts(record, clock, fail),
      record.subscribe((_entries, { cancelRequested, attempt, ending }) => {
        if (cancelRequested) this.cancel("cancelled by `awf cancel`");
        if (attempt === this.number && ending?.outcome === "parked") this.#conclude({ ending });
        else if (attempt !== this.number || (ending && ending.outcome !== "completed")) {
          fail(new AwfError("superseded", "Another process ended this attempt in the record."));
        }
        activity.look();
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }
}
