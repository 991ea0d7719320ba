import { LIMITS, queuedFor, type RunState } from "@awf/core";
import type { Scope } from "../scopes/scope.ts";
import { OVER } from "../scopes/signals.ts";
import { runOperation } from "./operation.ts";
import { agentIn, type Seat } from "./seat.ts";

/** Something that the workflow wants of the agent, such as a run or a compaction. */
export interface Job<Value> {
  readonly scope: Scope;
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

  constructor(seat: Seat) {
    this.#seat = seat;
    for (const signal of [seat.closed, seat.scope.signal]) {
      signal.addEventListener("abort", () => this.#wake?.abort(OVER));
    }
    this.stopped = this.#serve().catch(seat.fail);
  }

  run<Value>({ scope, startBy, work, dropped }: Job<Value>): Promise<Value> {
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
      if (closed.aborted || scope.end)
        drop("cancelled", scope.end?.message ?? String(closed.reason));
      this.#wake?.abort(OVER);
    });
  }

  async #serve(): Promise<void> {
    const { key, ledger, closed, scope } = this.#seat;
    const hasMail = (state: RunState): boolean => queuedFor(agentIn(state, key)).length > 0;
    while (!closed.aborted && !scope.end) {
      const [next] = this.#jobs;
      if (next) {
        await next();
        await this.#releaseIfAsking();
      } else if (!hasMail(ledger.state)) {
        this.#wake = new AbortController();
        await ledger.until(hasMail, this.#wake.signal);
      } else {
        // If the workflow's next task is on its way, the messages go with it and save a turn.
        await this.#letWorkflowRun();
        if (this.#jobs.size === 0 && !closed.aborted && !scope.end) await this.#readMessages();
      }
    }
  }

  async #readMessages(): Promise<void> {
    const { key: agent, clock, ledger } = this.#seat;
    const { stage } = await ledger.write({
      type: "start-operation",
      agent,
      stage: ledger.state.stage,
    });
    // A stage waits for these turns, and so takes them with it if it fails or times out.
    const stageScope = stage === undefined ? undefined : this.#seat.stageScope();
    const scope = stageScope && !stageScope.end ? stageScope : this.#seat.scope;
    const deadline = clock.now() + LIMITS.messageTurnMs;
    await runOperation(this.#seat, { scope, nudges: false, deadline });
    await this.#releaseIfAsking();
  }

  #letWorkflowRun(): Promise<void> {
    const { clock, activity } = this.#seat;
    return activity.working(() => new Promise((resolve) => clock.at(clock.now(), resolve)));
  }

  /** A question to a person that outlived its operation may stay open for days. */
  async #releaseIfAsking(): Promise<void> {
    const { key, ledger, driver, activity } = this.#seat;
    if (![...ledger.state.questions.values()].some(({ from }) => from === key)) return;
    await this.#letWorkflowRun();
    if (this.#jobs.size === 0) await activity.working(() => driver.release());
  }
}
