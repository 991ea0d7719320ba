import { LIMITS, NO_USAGE, queuedFor, type RunState, type Task } from "@awf/core";
import type { Timeout } from "@awf/workflow";
import { OVER } from "../scopes/signals.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import { type Finished, type OperationPlan, runOperation } from "./operation.ts";
import { agentIn, type Seat } from "./seat.ts";

/** One `agent.run`. */
export interface Job extends Omit<OperationPlan, "deadline"> {
  readonly recorded: Task;
  readonly label?: string;
  readonly timeout?: Timeout;
}

interface Queued {
  readonly job: Job;
  /** Stops listening for the scope's end, once the job has left the queue. */
  readonly left: AbortController;
  resolve(finished: Finished | Promise<Finished>): void;
}

/** Gives one agent one operation at a time: the workflow's in order, then its unread messages. */
export class TurnQueue {
  /** Resolves once the agent is closed or the attempt is ending, and no operation is under way. */
  readonly stopped: Promise<void>;
  readonly #seat: Seat;
  readonly #jobs = new Set<Queued>();
  #wake: AbortController | undefined;

  constructor(seat: Seat) {
    this.#seat = seat;
    for (const signal of [seat.closed, seat.scope.signal]) {
      signal.addEventListener("abort", () => this.#wake?.abort(OVER));
    }
    this.stopped = this.#serve().catch(seat.fail);
  }

  run(job: Job): Promise<Finished> {
    return new Promise((resolve) => {
      const queued = { job, resolve, left: new AbortController() };
      const drop = (reason: string, kind: "cancelled" | "timed-out" = "cancelled"): void => {
        this.#take(queued);
        resolve({ outcome: { kind, reason }, usage: NO_USAGE, toolCalls: [] });
      };
      const { key, clock, closed } = this.#seat;
      const { signal } = queued.left;
      closed.addEventListener("abort", () => drop(String(closed.reason)), { signal });
      job.scope.signal.addEventListener("abort", () => drop(job.scope.end?.message ?? ""), {
        signal,
      });
      if (job.timeout instanceof Date) {
        const late = (): void => drop(`${key} was still busy at the deadline`, "timed-out");
        signal.addEventListener("abort", clock.at(job.timeout.getTime(), late));
      }
      this.#jobs.add(queued);
      this.#wake?.abort(OVER);
    });
  }

  async #serve(): Promise<void> {
    const { key, ledger, closed, scope } = this.#seat;
    const hasMail = (state: RunState): boolean => queuedFor(agentIn(state, key)).length > 0;
    while (!closed.aborted && !scope.end) {
      const [next] = this.#jobs;
      if (next) {
        this.#take(next);
        const finished = this.#runJob(next.job);
        next.resolve(finished);
        await finished;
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

  #take(queued: Queued): void {
    this.#jobs.delete(queued);
    queued.left.abort(OVER);
  }

  async #runJob(job: Job): Promise<Finished> {
    const { key: agent, clock, ledger } = this.#seat;
    const { label, scope, recorded: task } = job;
    await ledger.write({ type: "start-operation", agent, label, stage: scope.stage, task });
    return runOperation(this.#seat, { ...job, deadline: deadlineOf(job.timeout, clock.now()) });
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
