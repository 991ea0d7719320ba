import {
  AWF,
  type Ending,
  messageOf,
  parks,
  queuedFor,
  type RunState,
  totalTokens,
} from "@awf/core";
import type { AttemptParts } from "./attempt-parts.ts";
import type { WatchedClock } from "./watched-clock.ts";

export interface KeepAlive {
  readonly windowMs: number;
  readonly onTimeout?: () => unknown;
}

export interface Suspending {
  /** Whether the code has this agent open in this attempt. */
  isOpen(agent: string): boolean;
  /** Ends every harness process, keeping the sessions. */
  releaseAll(): Promise<unknown>;
  /** Winds the attempt down. */
  budgetSpent(reason: string): void;
  interrupt(reason: string): void;
  stage(): string | undefined;
}

/** Ends an attempt that a later one goes on from: when it only waits, or its budget is spent. */
export class Suspension {
  readonly #parts: () => AttemptParts;
  readonly #clock: WatchedClock;
  readonly #attempt: Suspending;
  readonly #waits = new Set<{ readonly what: string; readonly label?: string }>();
  /** By agent: what cancels its keep-alive window. */
  readonly #windows = new Map<string, () => void>();
  #releasedAt = -1;
  #warnedOfCost = false;

  constructor(parts: () => AttemptParts, clock: WatchedClock, attempt: Suspending) {
    this.#parts = parts;
    this.#clock = clock;
    this.#attempt = attempt;
  }

  /** Names `wait` as what the run is parked on, should it park meanwhile. */
  async waitingFor<Value>(
    what: string,
    label: string | undefined,
    wait: Promise<Value>,
  ): Promise<Value> {
    const entry = { what, label };
    this.#waits.add(entry);
    try {
      return await wait;
    } finally {
      this.#waits.delete(entry);
    }
  }

  beforeTurn(): void {
    this.#stopIfSpent();
  }

  afterTurn(agent: string, keepAlive: KeepAlive | undefined): void {
    const { ledger, scope } = this.#parts();
    const { state } = ledger;
    if (scope.end) return;
    if (keepAlive) this.#openWindow(agent, keepAlive);
    const budget = state.start?.launch.budget;
    if (!budget) return;
    // With no other turn under way, the code may yet finish on what has been paid for.
    if ([...state.agents.values()].some(({ turn }) => turn !== undefined)) this.#stopIfSpent();
    if (
      "usd" in budget &&
      state.usage.costUsd === undefined &&
      totalTokens(state.usage) > 0 &&
      !this.#warnedOfCost
    ) {
      this.#warnedOfCost = true;
      const message =
        "A harness reports no cost, so the budget in dollars does not count its turns. A budget in tokens would.";
      ledger.note({ type: "log", message });
    }
  }

  /**
   * A later attempt may lack the login that the run had. Handed that failure, the code would go on
   * without what it was woken or continued for, so the turn is left to an attempt that has one.
   */
  loginMissing(agent: string, reason: string, login: string): void {
    const { woken, attempt, agents } = this.#parts().ledger.state;
    if (!woken && !(attempt > 1 && agents.get(agent)?.inbox.length)) return;
    this.#attempt.interrupt(
      `${agent} has no login (${reason}). Run \`${login}\`, or set its key; a woken run also reads .env`,
    );
  }

  /** Each step here is work, after which this is called again. */
  async onIdle(): Promise<void> {
    const { ledger, activity, scope } = this.#parts();
    const { state } = ledger;
    if (scope.end || state.ending || (await this.#abandonUnclaimed(state)) || this.#stopIfSpent())
      return;
    const wakeAt = this.#clock.next;
    if (
      !parks(state) ||
      [...this.#windows.keys()].some(this.#attempt.isOpen) ||
      (wakeAt ?? Infinity) <= this.#clock.now()
    )
      return;

    const { position } = state;
    if (this.#releasedAt === position) {
      await ledger.ask({ type: "end-attempt", ending: this.#parked(state, wakeAt), position });
    } else {
      this.#releasedAt = position;
      await activity.during("work", () => this.#attempt.releaseAll());
    }
  }

  close(): void {
    for (const cancel of this.#windows.values()) cancel();
  }

  #parked(state: RunState, wakeAt: number | undefined): Ending {
    const people = [...state.questions.values()].flatMap(({ participant }) => participant ?? []);
    const waits = [...this.#waits];
    const what = new Set([
      ...people.map((key) => `an answer from ${key}`),
      ...waits.map((wait) => wait.label ?? wait.what),
    ]);
    const reason = `waiting for ${[...what].join(", ")}`;
    return {
      outcome: "parked",
      reason,
      stage: this.#attempt.stage(),
      label: waits.at(-1)?.label,
      wakeAt,
    };
  }

  /** What an earlier attempt left to an agent or a question that the code has not come back to. */
  async #abandonUnclaimed(state: RunState): Promise<boolean> {
    const { ledger, replay } = this.#parts();
    const open = [...state.questions.values()];
    const left = [...state.agents.keys(), AWF]
      .filter((key) => !this.#attempt.isOpen(key))
      .map((key) => ({
        key,
        agent: state.agents.get(key),
        questions: open.filter(({ from, id }) => from === key && !replay.claimed.has(id)),
      }))
      .filter(
        ({ agent, questions }) =>
          questions.length > 0 || (agent && (agent.operation || queuedFor(agent).length > 0)),
      );
    await Promise.all(
      left.map(({ key, questions }) =>
        ledger.write({
          type: "abandon",
          agent: key,
          questions: questions.map(({ id }) => id),
          inbox: true,
        }),
      ),
    );
    return left.length > 0;
  }

  #stopIfSpent(): boolean {
    const { start, usage, knownCostUsd } = this.#parts().ledger.state;
    const budget = start?.launch.budget;
    if (
      !budget ||
      ("usd" in budget ? knownCostUsd < budget.usd : totalTokens(usage) < budget.tokens)
    )
      return false;
    this.#attempt.budgetSpent(
      `its budget of ${"usd" in budget ? `$${budget.usd}` : `${budget.tokens} tokens`} is spent`,
    );
    return true;
  }

  #openWindow(agent: string, { windowMs, onTimeout }: KeepAlive): void {
    const { activity, ledger, scope } = this.#parts();
    const lapse = (): void => {
      this.#windows.delete(agent);
      if (!onTimeout || ledger.state.agents.get(agent)?.turn !== undefined) return;
      activity
        .during("effect", () => scope.aside(onTimeout))
        .catch((error) => {
          ledger.note({
            type: "log",
            message: `The \`onTimeout\` of ${agent} threw: ${messageOf(error)}`,
          });
        });
    };
    this.#windows.get(agent)?.();
    this.#windows.set(agent, this.#clock.at(this.#clock.now() + windowMs, lapse));
  }
}
