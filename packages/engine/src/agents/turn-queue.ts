import { type Clock, LIMITS, type RunState } from "@awf/core";
import { isUnderWay, queuedFor, stageAround } from "@awf/core/internal";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo, OVER, unlessAborted } from "../scopes/signals.ts";
import { agentIn, type LiveAgent } from "./live-agent.ts";
import type { Operations } from "./operation.ts";

/** Work that the workflow has queued for the agent, such as a task or a compaction. */
export interface Job<Value> {
  readonly scope: Scope;
  /** Whether the job resumes the operation that an earlier attempt left open. */
  readonly resumes?: boolean;
  /** The job is dropped if it has not started by this time. */
  readonly startBy?: number;
  /** Aborts, with the reason as text, to drop the job from the queue. */
  readonly cancelled?: AbortSignal;
  work(): Promise<Value>;
  /** Called in place of `work` if the job never starts. Returns the job's value, or throws. */
  dropped(kind: "cancelled" | "timed-out", reason: string): Value;
}

interface TurnQueueDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly restart: Pick<Restart, "need" | "whenNeeded">;
  readonly operations: Operations;
  /** The scope of this stage, if it is under way. */
  stageScope(stage: string): Scope | undefined;
  /** Ends the attempt `failed`. */
  fail(error: unknown): void;
}

/**
 * Makes one agent do one thing at a time: the workflow's jobs in order, then its unread messages.
 */
export class TurnQueue {
  /** Resolves once the agent is closed or the attempt is ending, and nothing is under way. */
  readonly stopped: Promise<void>;
  readonly #deps: TurnQueueDeps;
  readonly #live: LiveAgent;
  readonly #jobs = new Set<() => Promise<unknown>>();
  #wake: AbortController | undefined;
  #resumingJob: (() => Promise<unknown>) | undefined;
  #messagePauses = 0;
  /** The operation under way, if messages started it. */
  #reading: { readonly stop: AbortController; readonly done: Promise<void> } | undefined;

  constructor(deps: TurnQueueDeps, live: LiveAgent) {
    this.#deps = deps;
    this.#live = live;
    for (const signal of [live.closed, deps.runScope.signal]) {
      signal.addEventListener("abort", () => this.#wake?.abort(OVER));
    }
    this.stopped = this.#serve().catch(deps.fail);
  }

  /** The agent's working directory. */
  get cwd(): string {
    return this.#live.cwd;
  }

  /**
   * Call only inside a step's `work`, because a replay may close the agent sooner than the first
   * attempt did.
   */
  checkOpen(): void {
    const { key, closed } = this.#live;
    if (closed.aborted) throw misuse(`${key} can do no more: it was closed. Open another agent.`);
  }

  run<Value>({ scope, resumes, startBy, cancelled, work, dropped }: Job<Value>): Promise<Value> {
    const { clock, restart } = this.#deps;
    const { key, closed } = this.#live;
    return new Promise((resolve, reject) => {
      const queued = new AbortController();
      const release = scope.branch.inEffect ? restart.need(key) : undefined;
      const leave = (settle: () => Value | Promise<Value>): Promise<unknown> => {
        this.#jobs.delete(start);
        queued.abort(OVER);
        const settled = (async () => settle())();
        return (release ? settled.finally(release) : settled).then(resolve, reject);
      };
      const start = (): Promise<unknown> => leave(work);
      const drop = (kind: "cancelled" | "timed-out", reason: string): void =>
        void leave(() => dropped(kind, reason));

      const { signal } = queued;
      const stops = cancelled ? [closed, cancelled] : [closed];
      for (const stop of stops)
        stop.addEventListener("abort", () => drop("cancelled", String(stop.reason)), { signal });
      scope.signal.addEventListener("abort", () => drop("cancelled", scope.end?.message ?? ""), {
        signal,
      });
      if (startBy !== undefined) {
        const late = (): void => drop("timed-out", `${key} was still busy at the deadline`);
        signal.addEventListener("abort", clock.at(startBy, late));
      }
      this.#jobs.add(start);
      if (resumes) this.#resumingJob = start;
      const stopped = stops.find(({ aborted }) => aborted);
      if (stopped || scope.end) drop("cancelled", scope.end?.message ?? String(stopped?.reason));
      this.#wake?.abort(OVER);
    });
  }

  /**
   * Stops messages from starting turns until `release` is called. `idle` resolves once no such turn
   * is running. Passing a `reason` cancels the turn that is running.
   */
  pauseMessages(reason?: string): { readonly idle: Promise<unknown>; release(): void } {
    this.#messagePauses++;
    if (reason !== undefined) this.#reading?.stop.abort(reason);
    return {
      idle: Promise.allSettled([this.#reading?.done]),
      release: () => {
        this.#messagePauses--;
        this.#wake?.abort(OVER);
      },
    };
  }

  get #serving(): boolean {
    return !this.#live.closed.aborted && !this.#deps.runScope.end;
  }

  async #serve(): Promise<void> {
    const { writer } = this.#deps;
    const { key } = this.#live;
    const hasMessages = (state: RunState): boolean =>
      this.#messagePauses === 0 && queuedFor(agentIn(state, key)).length > 0;
    if (agentIn(writer.state, key).operation) await this.#resumeUnfinished();
    while (this.#serving) {
      const [next] = this.#jobs;
      this.#wake = new AbortController();
      if (next) await next();
      else if (!hasMessages(writer.state)) await writer.until(hasMessages, this.#wake.signal);
      else {
        // If the workflow's next task is on its way, the messages go with it and save a turn.
        await this.#letWorkflowRun();
        await this.#beforeMessages(this.#wake.signal);
        if (this.#jobs.size > 0 || !this.#serving || !hasMessages(writer.state)) continue;
        await this.#readMessages();
      }
      await this.#releaseIfAsking();
    }
  }

  /**
   * Waits until the agent may read its messages. During a restart it may not, unless running work
   * needs its reply.
   */
  async #beforeMessages(signal: AbortSignal): Promise<void> {
    const { replay, restart } = this.#deps;
    const waiting = linkedTo(signal);
    void restart.whenNeeded(this.#live.key, waiting.signal).then(() => waiting.abort(OVER));
    await replay.beforeInput(waiting.signal);
    waiting.abort(OVER);
  }

  /**
   * Resumes an earlier attempt's operation before any other job, once the code has reached it
   * again. Abandons the operation if the code no longer wants it.
   */
  async #resumeUnfinished(): Promise<void> {
    const { writer, replay, activity } = this.#deps;
    const { key: agent } = this.#live;
    if (!agentIn(writer.state, agent).operation?.task) {
      const stopped = linkedTo(this.#live.closed, this.#deps.runScope.signal);
      await replay.beforeInput(stopped.signal);
      stopped.abort(OVER);
      if (this.#serving) await this.#readMessages();
      return;
    }
    // Abandoning the operation loses its answers. So unless another job is queued, the code gets as
    // long as it needs to reach the operation.
    const unwanted = async (signal: AbortSignal): Promise<boolean> => {
      const needed = this.#jobs.size > 0;
      // A call that is waiting for replay to admit it also counts as blocked, and may be the call
      // that resumes the operation.
      if (needed) await activity.whenBlocked().then(() => replay.beforeInput(signal));
      await (needed ? activity.whenBlocked() : replay.caughtUp.then(() => activity.whenIdle()));
      const coming = replay.isComing((step) => step.kind === "turn" && step.name === agent);
      if (!replay.isHeld && (needed || !coming)) return true;
      await replay.branches.whenOneCloses();
      return false;
    };
    let givenUp: boolean | undefined;
    while (this.#serving && !this.#resumingJob && !givenUp) {
      this.#wake = new AbortController();
      givenUp = await unlessAborted(this.#wake.signal, unwanted(this.#wake.signal));
    }
    if (this.#resumingJob && this.#jobs.has(this.#resumingJob)) await this.#resumingJob();
    else if (this.#serving)
      await writer.submitOrThrow({ type: "abandon", agent, questions: [], inbox: false });
  }

  async #readMessages(): Promise<void> {
    const stop = new AbortController();
    this.#reading = { stop, done: this.#runForMessages(stop.signal) };
    await this.#reading.done;
    this.#reading = undefined;
  }

  async #runForMessages(cancelled: AbortSignal): Promise<void> {
    const { writer } = this.#deps;
    const { key } = this.#live;
    if (!agentIn(writer.state, key).operation) {
      const stage = stageAround(writer.state, key);
      await writer.submitOrThrow({ type: "start-operation", agent: key, stage });
    }
    const { stage } = agentIn(writer.state, key).operation ?? {};
    // A stage waits for the turns that messages start, so they end if the stage fails or times out.
    const stageScope = stage === undefined ? undefined : this.#deps.stageScope(stage);
    const inStage = stageScope && isUnderWay(writer.state, { stage }) && !stageScope.end;
    const scope = inStage ? stageScope : this.#deps.runScope;
    await this.#deps.operations.run(this.#live, {
      scope,
      nudges: false,
      cancelled,
      timeout: `${LIMITS.messageTurnMs}ms`,
    });
  }

  #letWorkflowRun(): Promise<void> {
    const { clock, activity } = this.#deps;
    return activity.during("work", () => new Promise((resolve) => clock.at(clock.now(), resolve)));
  }

  /** Rests the harness if the agent still has a question open, which may stay open for days. */
  async #releaseIfAsking(): Promise<void> {
    const { writer, activity } = this.#deps;
    const { key, driver } = this.#live;
    if (
      this.#live.keepAlive ||
      ![...writer.state.questions.values()].some(({ from }) => from === key)
    )
      return;
    await this.#letWorkflowRun();
    this.#wake = new AbortController();
    if (this.#jobs.size === 0 && this.#serving) await this.#beforeMessages(this.#wake.signal);
    if (this.#jobs.size === 0) await activity.during("work", () => driver.rest());
  }
}
