import {
  type AgentState,
  type Clock,
  type ExpiryReason,
  formatDuration,
  NO_USAGE,
  type OperationOutcome,
} from "@awf/core";
import {
  describeFailure,
  handedBack,
  hasJustAsked,
  isAwaiting,
  nextMove,
  pendingWaits,
  settledOutcome,
  uncheckedResult,
} from "@awf/core/internal";
import type { Failure, Image, TurnEnding } from "@awf/harness";
import { Moment, type Timeout } from "@awf/workflow";
import type { Assuming } from "../assumptions/assuming.ts";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Grants } from "../messaging/grants.ts";
import type { BriefedTask } from "../prompts/briefing.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo, OVER, sleepUntil, unlessAborted, whenAborted } from "../scopes/signals.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import type { Limits } from "./limits.ts";
import { agentIn, type LiveAgent } from "./live-agent.ts";
import { type Finished, LiveOperation } from "./live-operation.ts";
import type { Requirement, ResultChecks } from "./result-checks.ts";
import { retryTime, type Streak } from "./retry.ts";
import type { TurnPlan, Turns } from "./turn.ts";

const MOST_STOP_REFUSALS = 5;
const MOST_PROBLEMS = 10;

export interface OperationPlan {
  readonly scope: Scope;
  /** Absent when a message started the operation. */
  readonly task?: BriefedTask;
  readonly images?: readonly Image[];
  readonly nudges: boolean;
  readonly timeout: Timeout | undefined;
  readonly required?: Requirement;
  /** Aborts, with the reason as text, when the code cancels the operation. */
  readonly cancelled?: AbortSignal;
}

interface OperationsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly restart: Restart;
  readonly turns: Turns;
  readonly limits: Limits;
  readonly resultChecks: Pick<ResultChecks, "tryOnce">;
  readonly grants: Pick<Grants, "grantDeferred">;
  readonly assuming: Pick<Assuming, "waitOrAssume" | "untilRewound">;
}

/** Takes an agent's operation through its turns and waits. */
export class Operations {
  readonly #deps: OperationsDeps;

  constructor(deps: OperationsDeps) {
    this.#deps = deps;
  }

  /**
   * Runs an operation whose start is already recorded, and records its outcome. A suspended attempt
   * records no outcome, which leaves the operation open for the next attempt.
   */
  async run(live: LiveAgent, plan: OperationPlan): Promise<Finished> {
    const { clock, writer } = this.#deps;
    const { key: agent } = live;
    const { scope, task, images, cancelled } = plan;
    const { startedAt = 0, workedMs = 0 } = agentIn(writer.state, agent).operation ?? {};
    const allowedMs = (deadlineOf(plan.timeout, startedAt) ?? Infinity) - startedAt;
    const deadline = allowedMs === Infinity ? undefined : clock.now() + allowedMs - workedMs;
    const operation = new LiveOperation(clock, {
      scope,
      task,
      images,
      deadline,
      closed: live.closed,
      cancelled,
      undone: this.#deps.restart.undoneSignal(agentIn(writer.state, agent).operation?.task?.step),
    });
    live.operation = operation;
    try {
      await this.#deps.grants.grantDeferred(agent);
      const reached = await this.#takeTurns(live, operation, plan);
      if (operation.isUndone) {
        operation.abandon();
        await this.#deps.activity.during("work", () => live.driver.rest());
        await whenAborted(scope.signal);
      }
      const { operation: recorded } = agentIn(writer.state, agent);
      const { usage = NO_USAGE, toolCalls = [] } = recorded ?? {};
      // A result that needs no more checking stands, even if the turn later failed.
      const outcome =
        settledOutcome(recorded) ??
        withLastFailure(reached ?? stoppedOutcome(live, operation, allowedMs), recorded);
      if ("reason" in outcome) operation.abandon();
      // Between two turns the harness is idle, but commands that it started may still be running.
      if (cancelled?.aborted && live.driver.runtime.resumes)
        await this.#deps.activity.during("work", () => live.driver.rest());
      if (this.#deps.runScope.end?.why !== "suspended") {
        await writer.submitOrThrow({
          type: "end-operation",
          agent,
          outcome,
          withdraw: this.#withdrawal(plan),
          withScope: scope.end && true,
          keepsAssumed: scope.isRewound || undefined,
        });
      }
      return { outcome, usage, toolCalls, runtime: live.runtimes.current.name };
    } finally {
      live.operation = undefined;
      operation.dispose();
    }
  }

  /** Returns no outcome if the operation was stopped from outside, or its check has settled it. */
  async #takeTurns(
    live: LiveAgent,
    operation: LiveOperation,
    { nudges, required = { mustChange: false } }: OperationPlan,
  ): Promise<OperationOutcome | undefined> {
    const { writer, restart } = this.#deps;
    const { key } = live;
    const { signal, scope } = operation;
    const pause = (): Promise<void> => operation.pause((over) => restart.whenNeeded(key, over));
    const check = (): Promise<void> =>
      restart.holdsBack(key)
        ? pause()
        : operation.turnClock.stoppedDuring(() =>
            this.#deps.resultChecks.tryOnce(live, operation, required),
          );
    let ending: TurnEnding | undefined;
    for (;;) {
      // A harness may end its turn with a command still running.
      await operation.toolCall?.done;
      scope.checkDeadline();
      operation.turnClock.check();
      if (scope.end || operation.dismissed.aborted) return undefined;
      const agent = agentIn(writer.state, key);
      const isUnchecked = uncheckedResult(agent.operation) !== undefined;
      const broken = ending?.kind === "completed" ? undefined : ending;
      if (isUnchecked && (signal.aborted || broken)) {
        // The result came in time, so it is checked even though the turn then failed or timed out.
        await check();
        ending = undefined;
        continue;
      }
      if (signal.aborted) return undefined;
      if (broken) return brokenOutcome(live, broken);

      const move = nextMove(writer.state, agent, operation);
      if (move === "end") return undefined;
      if (move === "check") await check();
      else if (move === "await-user") await unlessAborted(signal, operation.questionsEnded());
      else if (move === "await-peers") await this.#awaitReplies(live, operation, agent);
      else if (move === "give-up")
        await writer.submitOrThrow({ type: "give-up-replies", agent: key });
      else {
        const turn =
          move === "stop" ? await afterStop(live, operation, agent, nudges) : { kind: move };
        if (!turn && isUnchecked) {
          await check();
          continue;
        }
        if (!turn) return operation.task ? unanswered(key, operation) : { kind: "done" };
        if (restart.holdsBack(key)) {
          await pause();
          continue;
        }
        // This wait is not counted as a turn, so that the run may park during it.
        if (!(await this.#deps.limits.clearForTurn(live, operation))) continue;
        const rewinding = this.#deps.assuming.untilRewound(live, signal);
        if (rewinding) {
          await operation.turnClock.stoppedDuring(() => rewinding);
          continue;
        }
        ending = await this.#deps.activity.during("turn", () =>
          this.#turnWithRetries(live, operation, turn),
        );
      }
    }
  }

  /**
   * Returns no ending if the turn is to be taken again after a wait, on another runtime, or in the
   * next attempt.
   */
  async #turnWithRetries(
    live: LiveAgent,
    operation: LiveOperation,
    first: TurnPlan,
  ): Promise<TurnEnding | undefined> {
    const { clock, writer, limits, restart } = this.#deps;
    const { branch } = operation.scope;
    const { key: agent } = live;
    let plan = first;
    let streak: Streak | undefined;
    const withOneMore = (): Streak => ({
      count: (streak?.count ?? 0) + 1,
      since: streak?.since ?? clock.now(),
    });
    const isRetried = (failure: Failure): boolean =>
      retryTime(live.retry, withOneMore(), failure, clock.now()) !== undefined;
    for (;;) {
      const ended = await this.#deps.turns.run(live, operation, { ...plan, isRetried });
      if (!ended) return undefined;
      const { ending, heard } = ended;
      const answered = agentIn(writer.state, agent).operation?.result;
      if (ending.kind !== "failed" || answered || operation.signal.aborted) return ending;
      if (limits.canRecover(live, ending)) return void (await limits.note(live, ending));
      streak = withOneMore();
      const retryAt = retryTime(live.retry, streak, ending, clock.now());
      if (retryAt === undefined) return ending;

      await writer.submitOrThrow({
        type: "retry-scheduled",
        agent,
        retryAt,
        reason: ending.reason,
      });
      const stop = linkedTo(operation.signal, ...(branch.inEffect ? [] : [restart.begun]));
      await operation.turnClock.stoppedDuring(() => sleepUntil(clock, retryAt, stop.signal));
      stop.abort(OVER);
      if (operation.signal.aborted) return { kind: "interrupted" };
      if (restart.holdsBack(agent)) return undefined;
      if (!heard) continue;
      // An agent that has asked a question only had to end its turn. The answer starts the next
      // turn.
      if (hasJustAsked(agentIn(writer.state, agent))) return { kind: "completed" };
      plan = { kind: "recovery" };
    }
  }

  async #awaitReplies(live: LiveAgent, operation: LiveOperation, agent: AgentState): Promise<void> {
    const { writer, assuming } = this.#deps;
    const { key } = live;
    const over = (): Promise<void> =>
      assuming.waitOrAssume(live, (state) => !isAwaiting(agentIn(state, key)), operation.signal);
    if (!pendingWaits(agent).some(({ peer }) => writer.state.participants.has(peer))) return over();

    await operation.turnClock.stoppedDuring(async () => {
      if (!live.keepAlive) await this.#deps.activity.during("work", () => live.driver.rest());
      await over();
    });
  }

  /** Why the operation's questions to participants are withdrawn, or nothing if they stay open. */
  #withdrawal({ scope: { end }, cancelled }: OperationPlan): ExpiryReason | undefined {
    if (cancelled?.aborted) return "cancelled";
    // When the whole attempt ends, its ending deals with the questions. A scope that returns leaves
    // them open.
    if (!end || this.#deps.runScope.end || end.why === "returned") return undefined;
    return end.why === "timed-out" ? "timeout" : "cancelled";
  }
}

/**
 * Plans the next turn of an agent that has stopped and waits for nothing. A stop hook may tell the
 * agent to go on, or the agent may need a reminder to hand back a result.
 */
async function afterStop(
  { observers }: LiveAgent,
  { task, said, signal }: LiveOperation,
  { operation }: AgentState,
  nudges: boolean,
): Promise<TurnPlan | undefined> {
  if (!operation) return undefined;
  if (operation.sentOn < MOST_STOP_REFUSALS) {
    const { refused, because = "Go on." } = await observers.verdict(Moment.STOP, said, signal);
    if (refused) return { kind: "sent-on", added: because };
  }
  return task && !handedBack(operation) && nudges && !operation.nudged
    ? { kind: "nudge" }
    : undefined;
}

function unanswered(key: string, { misfit }: LiveOperation): OperationOutcome {
  if (!misfit)
    return { kind: "unanswered", reason: `${key} ended its turn without running \`wfa result\`` };
  const more = misfit.length - MOST_PROBLEMS;
  const problems = [...misfit.slice(0, MOST_PROBLEMS), ...(more > 0 ? [`and ${more} more`] : [])];
  const reason = `${key} handed back no result that fits. Its last was refused: ${problems.join("; ")}`;
  return { kind: "unanswered", reason };
}

/** Adds the last failed check to the reason, for an agent that handed back no further result. */
function withLastFailure(
  outcome: OperationOutcome,
  operation: AgentState["operation"],
): OperationOutcome {
  const { failure } = operation?.check ?? {};
  if (!failure || !("reason" in outcome)) return outcome;
  return { ...outcome, reason: `${outcome.reason}. Before that, ${describeFailure(failure)}` };
}

function brokenOutcome(
  { limitPolicy }: LiveAgent,
  ending: Exclude<TurnEnding, { kind: "completed" }>,
): OperationOutcome {
  if (ending.kind === "blocked" || ending.kind === "timed-out") return ending;
  if (ending.kind === "interrupted")
    return { kind: "cancelled", reason: "the turn was interrupted" };
  const { kind, retryable, retryAt, login, limited } = ending;
  const byDefault = limitPolicy === "retry" || limitPolicy === "wait-if-detached";
  const advice = limited && byDefault ? " (to wait for the reset, use --on-limit wait)" : "";
  const reason = ending.reason + advice;
  return { kind, reason, retryable, retryAt, login };
}

function stoppedOutcome(
  live: LiveAgent,
  { scope: { end }, dismissed }: LiveOperation,
  allowedMs: number,
): OperationOutcome {
  if (end)
    return { kind: end.why === "timed-out" ? "timed-out" : "cancelled", reason: end.message };
  if (dismissed.aborted) return { kind: "cancelled", reason: String(dismissed.reason) };
  return {
    kind: "timed-out",
    reason: `${live.key} did not finish within ${formatDuration(allowedMs)}`,
  };
}
