import { type AttemptProcess, AwfError, messageOf, type RunRecord } from "@awf/core";
import { canComplete, isSuspension } from "@awf/core/internal";
import { watchQuestionTimeouts } from "../questions/question-timer.ts";
import { explain, type Mismatch, wayOutOf } from "../replay/mismatch.ts";
import { toJson } from "../schemas/to-json.ts";
import { isScopeEnd, ScopeEnd } from "../scopes/scope-end.ts";
import { type AttemptModules, assembleAttempt } from "./assemble.ts";
import { type AttemptResult, type Conclusion, finishAttempt } from "./ending.ts";
import type { AttemptSetup } from "./setup.ts";

/** One process's work on a run, from the workflow's first line to the recorded ending. */
export class Attempt {
  readonly ref: string;
  readonly number: number;
  readonly record: RunRecord;
  /** Resolves once the host is closed and the ending is recorded, if it can be. Never rejects. */
  readonly ended: Promise<AttemptResult>;
  /**
   * Resolves once the workflow's own code has returned or thrown. In a suspended attempt, that
   * never happens.
   */
  unwound: Promise<void> = Promise.resolve();

  readonly #modules: AttemptModules;
  #conclusion: Conclusion | undefined;

  constructor(setup: AttemptSetup) {
    this.record = setup.record;
    this.ref = setup.record.state.ref;
    this.number = setup.record.state.attempt;

    this.#modules = assembleAttempt(setup, {
      conclude: (conclusion) => this.#conclude(conclusion),
      fail: (error) => this.fail(error),
      interrupt: (reason) => this.interrupt(reason),
      stop: (reason, fromStage) => this.#stop(reason, fromStage),
      holdChanged: (mismatch) => this.#hold(setup, mismatch),
    });
    this.ended = this.#run(setup);
  }

  /** Whether the workflow's own code is running, or waits for something that awf cannot see. */
  get inCode(): boolean {
    return this.#modules.activity.inCode || this.#modules.replay.waitsForCode;
  }

  /** Whether nothing is under way, so that only input or a timer can move the attempt on. */
  get onlyWaits(): boolean {
    return !this.#modules.activity.busy && !this.inCode;
  }

  /**
   * Gives an agent a message from the operator: during its turn if the harness allows, or else with
   * its next turn.
   */
  tell(agent: string, text: string): Promise<"steered" | "queued"> {
    return this.#modules.agents.tell(agent, text);
  }

  cancel(reason: string): void {
    this.#conclude({ ending: { outcome: "cancelled", reason } });
  }

  /** Winds the agents down, and keeps the open questions for a later attempt. */
  interrupt(reason: string): void {
    this.#conclude({ ending: { outcome: "interrupted", reason } });
  }

  fail(error: unknown): void {
    // A `ScopeEnd` only tells leftover code that its scope has ended, so it is no failure.
    if (!isScopeEnd(error))
      this.#conclude({ ending: { outcome: "failed", reason: messageOf(error) }, error });
  }

  #stop(reason: string, fromStage?: string): never {
    this.#conclude({ ending: { outcome: "stopped", reason, stage: fromStage }, fromStage });
    throw this.#modules.runScope.end;
  }

  #hold({ steps, commandFor, probe }: AttemptSetup, mismatch: Mismatch): void {
    probe?.held(mismatch);
    const why = explain(steps, mismatch);
    const held = { code: "changed", why, next: commandFor(wayOutOf(mismatch)) } as const;
    const reason = "held, because the code no longer matches the record";
    this.#conclude({ ending: { outcome: "parked", reason, held } });
  }

  /** Starts to end the attempt. Only the first call counts. */
  #conclude(conclusion: Conclusion): void {
    const { ending, error } = conclusion;
    if (this.#modules.runScope.end || ending.outcome === "completed") return;
    this.#conclusion = {
      ...conclusion,
      ending: { ...ending, stage: ending.stage ?? this.#modules.stages.blame(error) },
    };
    const why = isSuspension(ending) ? "suspended" : "attempt-ended";
    this.#modules.runScope.abort(
      new ScopeEnd(why, `the run ended (${ending.outcome}): ${ending.reason}`),
    );
  }

  async #run(setup: AttemptSetup): Promise<AttemptResult> {
    const { runScope, stages, agents, replay, keepAlive, requests, activity } = this.#modules;
    const stopWatching = this.#watch(setup);
    try {
      await runScope.run(() => runScope.call(() => this.#complete(setup)));
    } catch (error) {
      // Only the run's deadline aborts the attempt's scope without a conclusion.
      this.#conclusion ??= {
        ending: { outcome: "timed-out", reason: messageOf(error), stage: stages.blame() },
      };
    }
    await agents.stopped();
    replay.end();
    keepAlive.close();
    requests.close();
    stopWatching();
    await Promise.all([
      setup.host.close(this.#conclusion?.ending.outcome ?? "completed"),
      activity.during("effect", () => setup.workspace.close()),
    ]);

    return finishAttempt(setup, this.#modules, this.#conclusion);
  }

  async #complete(setup: AttemptSetup): Promise<void> {
    const { activity, writer, settleFiles, runScope, replay, wf } = this.#modules;
    const { code, earlierProcess, ready } = setup;
    try {
      if (earlierProcess !== undefined)
        await activity.during("work", () => this.#endEarlier(setup, earlierProcess));
      if (ready) await activity.during("work", () => ready);
      const { worktrees, unfinishedWorktrees, beganInFormat1 } = writer.state;
      if (worktrees.size + unfinishedWorktrees.size > 0 || beganInFormat1) await settleFiles();
      const scope = runScope.child({ name: "the workflow" });
      const returned = await scope.run(() => {
        const running = replay.branches.run(scope, () => code(wf));
        this.unwound = running.then(
          () => undefined,
          (error) => this.#threw(error),
        );
        return running;
      });
      replay.branches.close("", runScope);
      const value = toJson(returned, "The workflow's value", "allowed");
      const ending = { outcome: "completed", value } as const;
      await writer.submitWhen(canComplete, { type: "end-attempt", ending }, runScope);
    } catch (error) {
      this.#threw(error);
    }
  }

  async #endEarlier(
    { host, workspace, history }: AttemptSetup,
    earlier: AttemptProcess,
  ): Promise<void> {
    // An attempt parks only once its harnesses and commands have ended, so there is nothing to
    // search for.
    if (history.endingOf(this.number - 1)?.outcome === "parked") return;
    await Promise.all([host.endEarlier?.(earlier), workspace.endEarlier(earlier)]);
  }

  #threw(error: unknown): void {
    const timedOut = isScopeEnd(error) && error.why === "timed-out";
    this.#conclude({
      ending: { outcome: timedOut ? "timed-out" : "failed", reason: messageOf(error) },
      error,
    });
  }

  /**
   * Reacts to changes in the record, by this process or another, until the returned function is
   * called.
   */
  #watch({ record, store }: AttemptSetup): () => void {
    const { clock, rewinds, restart, activity } = this.#modules;
    const fail = (error: unknown): void => this.fail(error);
    const stops = [
      store.watch(() => void record.catchUp().catch(fail), this.ref),
      watchQuestionTimeouts(record, clock, fail),
      record.subscribe((_entries, { cancelRequested, attempt, ending }) => {
        if (cancelRequested) this.cancel("cancelled by `awf cancel`");
        if (attempt === this.number && ending?.outcome === "parked") this.#conclude({ ending });
        else if (attempt !== this.number || (ending && ending.outcome !== "completed")) {
          fail(new AwfError("superseded", "Another process ended this attempt in the record."));
        }
        rewinds.recheck();
        restart.recheck();
        activity.recheck();
      }),
    ];
    // The attempt before a restart may have left a cancel request unhandled.
    if (record.state.cancelRequested) this.cancel("cancelled by `awf cancel`");
    rewinds.recheck();
    return () => {
      for (const stop of stops) stop();
    };
  }
}
