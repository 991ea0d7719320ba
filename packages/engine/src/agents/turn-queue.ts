import { LIMITS, queuedFor, type RunState } from "@awf/core";
import type { Scope } from "../scopes/scope.ts";
import { OVER, unlessAborted } from "../scopes/signals.ts";
import { runOperation } from "./operation.ts";
import { agentIn, type Seat } from "./seat.ts";

/** Something that the workflow wants of the agent, such as a run or a compaction. */
export interface Job<Value> {
  readonly scope: Scope;
  /** It takes up the operation that an earlier attempt left. */
  readonly resumes?: boolean;
  /** When it stops waiting for its place. */
  readonly startBy?: number;
  work(): Promise<Value>;
  /** Gives its value, or throws, when it never gets to start. */
  dropped(kind: "cancelled" | "timed-out", reason: string): Value;
}

/** Has one agent do one thing at a time: the workflow's jobs in order, then its unread messages. */
export class TurnQueue {
  /** Resolves once the agent is closed or the attempt is ending, and nothing is under way. */
  readonly stopped: Promise<void>;
  readonly #seat: Seat;
  readonly #jobs = new Set<() => Promise<unknown>>();
  #wake: AbortController | undefined;
  #claim: (() => Promise<unknown>) | undefined;

  constructor(seat: Seat) {
    this.#seat = seat;
    for (const signal of [seat.closed, seat.scope.signal]) {
      signal.addEventListener("abort", () => this.#wake?.abort(OVER));
    }
    this.stopped = this.#serve().catch(seat.fail);
  }

  run<Value>({ scope, resumes, startBy, work, dropped }: Job<Value>): Promise<Value> {
    const { key, clock, closed } = this.#seat;
    return new Promise((resolve, reject) => {
      const queued = new AbortController();
      const leave = (settle: () => Value | Promise<Value>): Promise<unknown> => {
        this.#jobs.delete(start);
        queued.abort(OVER);
        return (async () => settle())().then(resolve, reject);
      };
      const start = (): Promise<unknown> => leave(work);
      const drop = (kind: "cancelled" | "timed-out", reason: string): void =>
        void leave(() => dropped(kind, reason));

      const { signal } = queued;
      closed.addEventListener("abort", () => drop("cancelled", String(closed.reason)), { signal });
      scope.signal.addEventListener("abort", () => drop("cancelled", scope.end?.message ?? ""), {
        signal,
      });
      if (startBy !== undefined) {
        const late = (): void => drop("timed-out", `${key} was still busy at the deadline`);
        signal.addEventListener("abort", clock.at(startBy, late));
      }
      this.#jobs.add(start);
      if (resumes) this.#claim = start;
      if (closed.aborted || scope.end)
        drop("cancelled", scope.end?.message ?? String(closed.reason));
      this.#wake?.abort(OVER);
    });
  }

  get #serving(): boolean {
    return !this.#seat.closed.aborted && !this.#seat.scope.end;
  }

  async #serve(): Promise<void> {
    const { key, ledger } = this.#seat;
    const hasMail = (state: RunState): boolean => queuedFor(agentIn(state, key)).length > 0;
    if (agentIn(ledger.state, key).operation) await this.#takeUpLeftover();
    while (this.#serving) {
      const [next] = this.#jobs;
      this.#wake = new AbortController();
      if (next) await next();
      else if (!hasMail(ledger.state)) await ledger.until(hasMail, this.#wake.signal);
      else {
        // If the workflow's next task is on its way, the messages go with it and save a turn.
        await unlessAborted(this.#wake.signal, this.#seat.replay.nearlyCaughtUp);
        await this.#letWorkflowRun();
        if (this.#jobs.size > 0 || !this.#serving) continue;
        await ledger.write({ type: "start-operation", agent: key, stage: ledger.state.stage });
        await this.#readMessages();
      }
      await this.#releaseIfAsking();
    }
  }

  /** An earlier attempt's operation comes before all else, once the code has reached it again. */
  async #takeUpLeftover(): Promise<void> {
    const { key: agent, ledger, replay } = this.#seat;
    if (!agentIn(ledger.state, agent).operation?.task) {
      await unlessAborted(this.#seat.closed, replay.nearlyCaughtUp);
      if (this.#serving) await this.#readMessages();
      return;
    }
    // Giving it up loses its answers, so the code gets all the time that no other job needs.
    let givenUp: boolean | undefined;
    while (this.#serving && !this.#claim && !givenUp) {
      this.#wake = new AbortController();
      const moment = this.#jobs.size > 0 ? replay.caughtUp : replay.settled;
      givenUp = await unlessAborted(
        this.#wake.signal,
        moment.then(() => true),
      );
    }
    if (this.#claim && this.#jobs.has(this.#claim)) await this.#claim();
    else if (this.#serving)
      await ledger.write({ type: "abandon", agent, questions: [], inbox: false });
  }

  async #readMessages(): Promise<void> {
    const { key, ledger } = this.#seat;
    const { stage } = agentIn(ledger.state, key).operation ?? {};
    // A stage waits for these turns, and so takes them with it if it fails or times out.
    const stageScope = this.#seat.stageScope();
    const inStage =
      stageScope && stageScope.stage === stage && stage === ledger.state.stage && !stageScope.end;
    const scope = inStage ? stageScope : this.#seat.scope;
    await runOperation(this.#seat, { scope, nudges: false, timeout: `${LIMITS.messageTurnMs}ms` });
  }

  #letWorkflowRun(): Promise<void> {
    const { clock, activity } = this.#seat;
    return activity.during("work", () => new Promise((resolve) => clock.at(clock.now(), resolve)));
  }

  /** A question to a person that outlived its operation may stay open for days. */
  async #releaseIfAsking(): Promise<void> {
    const { key, ledger, driver, activity } = this.#seat;
    if (
      this.#seat.keepAlive ||
      ![...ledger.state.questions.values()].some(({ from }) => from === key)
    )
      return;
    await this.#letWorkflowRun();
    if (this.#jobs.size === 0) await activity.during("work", () => driver.rest());
  }
}
