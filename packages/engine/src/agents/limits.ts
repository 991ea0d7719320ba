import { type Clock, LIMITS } from "@awf/core";
import type { Failure } from "@awf/harness";
import type { AttemptWriter } from "../attempt/writer.ts";
import { sleepUntil } from "../scopes/signals.ts";
import { agentIn, type LiveAgent, runtimeOf } from "./live-agent.ts";
import type { LiveOperation } from "./live-operation.ts";
import type { Candidate } from "./runtime-list.ts";

const FIRST_BACKOFF_MS = 30_000;

interface LimitsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
}

/** Gets an agent past a usage limit or a missing login, by switching runtimes or by waiting. */
export class Limits {
  readonly #deps: LimitsDeps;
  /** Why each login was refused. Not recorded, because a later attempt may be logged in. */
  readonly #refused = new Map<string, string>();

  constructor(deps: LimitsDeps) {
    this.#deps = deps;
  }

  /** Whether the agent can get past `failure` by switching to another runtime, or by waiting. */
  canRecover(live: LiveAgent, failure: Failure): boolean {
    const lacksLogin = (failure.login ?? failure.missingVariable) !== undefined;
    if (!failure.limited && !lacksLogin) return false;
    if (failure.limited && this.#waits(live)) return true;
    return this.#usable(live).some(
      (other) =>
        other !== live.runtimes.current && (this.#waits(live) || this.#isFree(live, other)),
    );
  }

  /** Notes the failure, so that no agent on the same login tries again too soon. */
  async note(live: LiveAgent, { limited, reason, retryAt = 0 }: Failure): Promise<void> {
    const { clock, writer } = this.#deps;
    const { key: agent, runtimes } = live;
    const login = loginOf(live, runtimes.current);
    if (!limited) return void this.#refused.set(login, reason);
    const now = clock.now();
    const { limitsInARow = 0 } = agentIn(writer.state, agent).operation ?? {};
    const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** limitsInARow, LIMITS.limitBackoffMs);
    const until = retryAt > now ? retryAt : now + backoff;
    const runtime = runtimes.current.name;
    await writer.submitOrThrow({ type: "limit-reached", agent, runtime, login, until, reason });
  }

  /**
   * Call before each turn. Returns false if the agent waited or switched runtimes, in which case
   * the caller must plan the turn again.
   */
  async clearForTurn(live: LiveAgent, operation: LiveOperation): Promise<boolean> {
    const { current } = live.runtimes;
    const usable = this.#usable(live);
    const next = [current, ...usable].find((it) => usable.includes(it) && this.#isFree(live, it));
    if (next && next !== current) await this.#handOver(live, next);
    else if (!next && this.#waits(live) && usable.length > 0)
      await this.#wait(live, operation, usable);
    else return true;
    return false;
  }

  async #wait(
    live: LiveAgent,
    operation: LiveOperation,
    limited: readonly Candidate[],
  ): Promise<void> {
    const { clock, writer } = this.#deps;
    const { key: agent } = live;
    const until = Math.min(...limited.map((it) => this.#limitOf(live, it)?.until ?? 0));
    const runtimes = [...new Set(limited.map(({ name }) => name))];
    if (agentIn(writer.state, agent).operation?.limitWait?.until !== until)
      await writer.submitOrThrow({ type: "limit-awaited", agent, runtimes, until });
    void live.driver.rest();
    await operation.turnClock.stoppedDuring(() => sleepUntil(clock, until, operation.signal));
  }

  async #handOver(live: LiveAgent, next: Candidate): Promise<void> {
    const { current } = live.runtimes;
    const reason =
      this.#refused.get(loginOf(live, current)) ?? this.#limitOf(live, current)?.reason ?? "";
    await this.#deps.writer.submitOrThrow({
      type: "handed-over",
      agent: live.key,
      from: current.name,
      runtime: runtimeOf(next),
      reason,
    });
    live.runtimes.current = next;
    void current.driver.release();
  }

  /** Not cached, because `/detach` may come while the agent works. */
  #waits({ limitPolicy }: LiveAgent): boolean {
    const detached = this.#deps.writer.state.start?.launch.detached === true;
    return limitPolicy === "wait" || (limitPolicy === "wait-if-detached" && detached);
  }

  #usable(live: LiveAgent): Candidate[] {
    return live.runtimes.all.filter((it) => !this.#refused.has(loginOf(live, it)));
  }

  #isFree(live: LiveAgent, candidate: Candidate): boolean {
    return (this.#limitOf(live, candidate)?.until ?? 0) <= this.#deps.clock.now();
  }

  #limitOf(live: LiveAgent, candidate: Candidate): { until: number; reason: string } | undefined {
    return this.#deps.writer.state.limits.get(loginOf(live, candidate));
  }
}

/**
 * Identifies what a usage limit applies to. A subscription may limit each model separately, and an
 * agent's own `env` may hold a different API key.
 */
function loginOf({ key, hasOwnEnv }: LiveAgent, { name, driver }: Candidate): string {
  return [name, driver.runtime.model ?? "", hasOwnEnv ? key : ""].join(" ").trimEnd();
}
