import {
  AwfError,
  type Clock,
  canComplete,
  type Ending,
  type History,
  messageOf,
  type RunRecord,
  type Store,
  type Usage,
} from "@awf/core";
import type { WorkflowContext } from "@awf/workflow";
import { Slots } from "./agents/slots.ts";
import type { AttemptParts } from "./attempt-parts.ts";
import { createContext } from "./context.ts";
import type { AgentHost } from "./hosting/host.ts";
import { Ledger } from "./ledger.ts";
import { watchQuestionTimeouts } from "./question-timer.ts";
import { Roster } from "./roster.ts";
import { toJson } from "./schemas/to-json.ts";
import { Activity } from "./scopes/activity.ts";
import { Scope } from "./scopes/scope.ts";
import { isScopeEnd, ScopeEnd } from "./scopes/scope-end.ts";
import { Stages } from "./stages.ts";
import { type CheckOut, Worktrees } from "./worktrees.ts";

export interface AttemptResult {
  readonly ending: Ending;
  /** What was thrown, when that is why it failed. */
  readonly error?: unknown;
  /** Of the whole run. */
  readonly usage: Usage;
}

export interface AttemptSetup extends Pick<AttemptParts, "journal" | "operator" | "onActivity"> {
  readonly runId: string;
  readonly cwd: string;
  /** Already holds this attempt's start. */
  readonly record: RunRecord;
  readonly history: History;
  readonly store: Store;
  readonly clock: Clock;
  readonly host: AgentHost;
  readonly checkOut?: CheckOut;
  code(wf: WorkflowContext): unknown;
}

type Unfinished = Exclude<Ending["outcome"], "completed">;

/** One process's work on a run, from the workflow's first line to the recorded ending. */
export class Attempt {
  readonly ref: string;
  readonly number: number;
  readonly record: RunRecord;
  /** Never rejects. By then the ending is recorded, if it can be, and the host is closed. */
  readonly ended: Promise<AttemptResult>;
  /** The workflow's own code has returned or thrown. In a suspended attempt it never does. */
  unwound: Promise<void> = Promise.resolve();

  readonly #parts: AttemptParts;
  readonly #stages: Stages;
  readonly #roster: Roster;
  readonly #worktrees: Worktrees;
  #conclusion: Omit<AttemptResult, "usage"> | undefined;

  constructor(setup: AttemptSetup) {
    const { record, journal, clock, operator, onActivity } = setup;
    const activity = new Activity();
    const fail = (error: unknown): void => this.fail(error);
    const { deadline } = record.state.start ?? {};
    const scope = new Scope(clock, activity, { name: "the run", deadline });
    this.ref = record.state.ref;
    this.number = record.state.attempt;
    this.record = record;
    this.#parts = {
      clock,
      activity,
      scope,
      fail,
      journal,
      slots: new Slots(setup.host.maxAgents ?? Infinity),
      stageScope: () => this.#stages.scope,
      operator,
      onActivity,
      ledger: new Ledger(record, activity, fail),
    };
    this.#stages = new Stages(this.#parts);
    this.#worktrees = new Worktrees(this.#parts, setup.cwd, setup.checkOut);
    this.#roster = new Roster(this.#parts, setup.host, setup.cwd, this.#worktrees);
    this.ended = this.#run(setup);
  }

  /** Whether the workflow's own code is running, or waits for something that awf cannot see. */
  get inCode(): boolean {
    return this.#parts.activity.inCode;
  }

  /** Gives an agent the operator's word: in mid-turn where its harness can, else with its next. */
  tell(agent: string, text: string): Promise<"steered" | "queued"> {
    return this.#roster.tell(agent, text);
  }

  cancel(reason: string): void {
    this.#conclude("cancelled", reason);
  }

  /** Winds the agents down, and keeps the open questions for a later attempt. */
  interrupt(reason: string): void {
    this.#conclude("interrupted", reason);
  }

  fail(error: unknown): void {
    // Code that was left running in an ended scope is told so; that fails nothing.
    if (!isScopeEnd(error)) this.#conclude("failed", messageOf(error), error);
  }

  /** The first cause wins. */
  #conclude(outcome: Unfinished, reason: string, error?: unknown): void {
    const { scope } = this.#parts;
    if (scope.end) return;
    this.#conclusion = { ending: { outcome, reason, stage: this.#stages.blame(error) }, error };
    const why = outcome === "interrupted" ? "suspended" : "attempt-ended";
    scope.abort(new ScopeEnd(why, `the run ended (${outcome}): ${reason}`));
  }

  async #run(setup: AttemptSetup): Promise<AttemptResult> {
    const { scope, ledger } = this.#parts;
    const stopWatching = this.#watch(setup);
    try {
      await scope.run(() => scope.call(() => this.#complete(setup)));
    } catch (error) {
      // Nothing else aborts the attempt's scope without a conclusion.
      const reason = messageOf(error);
      this.#conclusion ??= {
        ending: { outcome: "timed-out", reason, stage: this.#stages.blame() },
      };
    }
    await this.#roster.stopped();
    stopWatching();
    await setup.host.close();

    let result = this.#conclusion;
    try {
      if (result && !ledger.state.ending)
        await ledger.write({ type: "end-attempt", ending: result.ending });
    } catch (error) {
      result = { ending: { outcome: "failed", reason: messageOf(error) }, error };
    }
    const ending = ledger.state.ending ?? result?.ending;
    if (!ending) throw new Error("The attempt ended with no ending.");
    return { ending, error: result?.error, usage: ledger.state.usage };
  }

  async #complete(setup: AttemptSetup): Promise<void> {
    const { scope, ledger } = this.#parts;
    const { runId, cwd, history } = setup;
    const stop = (reason: string): never => {
      // Code that was left running in an ended scope no longer speaks for the run.
      scope.innermost().signal.throwIfAborted();
      this.#conclude("stopped", reason);
      throw scope.end;
    };
    const wf = createContext({
      ...this.#parts,
      runId,
      cwd,
      history,
      roster: this.#roster,
      worktrees: this.#worktrees,
      stages: this.#stages,
      stop,
    });
    try {
      const returned = await scope.child({ name: "the workflow" }).run(() => {
        const code = (async () => setup.code(wf))();
        this.unwound = code.then(
          () => undefined,
          (error) => this.#threw(error),
        );
        return code;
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
    this.#conclude(timedOut ? "timed-out" : "failed", messageOf(error), error);
  }

  /** Follows what other processes do to the run, until the result is called. */
  #watch({ record, store, clock }: AttemptSetup): () => void {
    const { fail } = this.#parts;
    const stops = [
      store.watch(() => void record.catchUp().catch(fail)),
      watchQuestionTimeouts(record, clock, fail),
      record.subscribe((_entries, { cancelRequested, attempt, ending }) => {
        if (cancelRequested) this.cancel("cancelled by `awf cancel`");
        if (attempt !== this.number || (ending && ending.outcome !== "completed")) {
          fail(new AwfError("superseded", "Another process ended this attempt in the record."));
        }
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }
}
