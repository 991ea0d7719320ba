import {
  type AgentState,
  type ExpiryReason,
  formatDuration,
  NO_USAGE,
  type OperationOutcome,
  owedBy,
  pendingWaits,
  queuedFor,
  type RunState,
  type ToolCall,
  type TurnKind,
  type Usage,
} from "@awf/core";
import type { TurnEnding } from "@awf/harness";
import { Moment, type Timeout } from "@awf/workflow";
import type { BriefedTask } from "../prompts/briefing.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo, OVER, sleepUntil, unlessAborted } from "../scopes/signals.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import { retryTime, type Streak } from "./retry.ts";
import { agentIn, type LiveOperation, type Seat } from "./seat.ts";
import { runTurn, type TurnPlan } from "./turn.ts";
import { TurnClock } from "./turn-clock.ts";

const MOST_SENDINGS_ON = 5;

export interface OperationPlan {
  readonly scope: Scope;
  /** Absent when a message started it. */
  readonly task?: BriefedTask;
  readonly nudges: boolean;
  readonly timeout: Timeout | undefined;
}

export interface Finished {
  readonly outcome: OperationOutcome;
  readonly usage: Usage;
  readonly toolCalls: readonly ToolCall[];
}

/**
 * Takes the agent's operation, which the record already has, through its turns and waits, and
 * records its outcome. In a suspended attempt the operation is left open instead.
 */
export async function runOperation(seat: Seat, plan: OperationPlan): Promise<Finished> {
  const { key: agent, clock, ledger } = seat;
  const { scope, task } = plan;
  const { startedAt = 0, workedMs = 0 } = agentIn(ledger.state, agent).operation ?? {};
  const allowedMs = (deadlineOf(plan.timeout, startedAt) ?? Infinity) - startedAt;
  const deadline = allowedMs === Infinity ? undefined : clock.now() + allowedMs - workedMs;
  const stop = linkedTo(scope.signal, seat.closed);
  const abandon = new AbortController();
  const operation: LiveOperation = {
    task,
    scope,
    turnClock: new TurnClock(clock, deadline, () => stop.abort(OVER)),
    signal: stop.signal,
    abandoned: abandon.signal,
    asking: new Set(),
    untold: [],
    said: "",
  };
  seat.operation = operation;
  try {
    await seat.grantDeferred();
    const reached = await takeTurns(seat, operation, plan);
    const {
      usage = NO_USAGE,
      toolCalls = [],
      result,
      earlierResult,
    } = agentIn(ledger.state, agent).operation ?? {};
    // An accepted result stands, however the turn went on after it.
    const handedBack = result ?? earlierResult;
    const outcome: OperationOutcome = handedBack
      ? { kind: "answered", value: handedBack.value }
      : (reached ?? stoppedOutcome(seat, scope, allowedMs));
    if ("reason" in outcome) abandon.abort();
    if (seat.scope.end?.why !== "suspended") {
      await ledger.write({
        type: "end-operation",
        agent,
        outcome,
        withdraw: withdrawal(seat, scope),
        withScope: scope.end && true,
      });
    }
    return { outcome, usage, toolCalls };
  } finally {
    seat.operation = undefined;
    operation.turnClock.dispose();
    stop.abort(OVER);
  }
}

/** Gives no outcome when the operation was stopped from outside. */
async function takeTurns(
  seat: Seat,
  operation: LiveOperation,
  { nudges }: OperationPlan,
): Promise<OperationOutcome | undefined> {
  const { key, ledger } = seat;
  const { signal } = operation;
  let ending: TurnEnding | undefined;
  for (;;) {
    // A harness may end its turn with a command still running.
    await operation.toolCall?.done;
    operation.scope.checkDeadline();
    operation.turnClock.check();
    if (signal.aborted) return undefined;
    if (ending && ending.kind !== "completed") return brokenOutcome(ending);

    const agent = agentIn(ledger.state, key);
    const move = nextMove(ledger.state, agent, operation);
    if (move === "await-user") await unlessAborted(signal, Promise.all(operation.asking));
    else if (move === "await-peers") await awaitReplies(seat, operation, agent);
    else if (move === "give-up") await ledger.write({ type: "give-up-replies", agent: key });
    else {
      const turn =
        move === "stop" ? await afterStop(seat, operation, agent, nudges) : { kind: move };
      if (!turn) return operation.task ? unanswered(key) : { kind: "done" };
      ending = await seat.activity.during("turn", () => turnWithRetries(seat, operation, turn));
    }
  }
}

async function turnWithRetries(
  seat: Seat,
  operation: LiveOperation,
  first: TurnPlan,
): Promise<TurnEnding> {
  const { key: agent, clock, ledger } = seat;
  let plan = first;
  let streak: Streak | undefined;
  for (;;) {
    const { ending, heard } = await runTurn(seat, operation, plan);
    const answered = agentIn(ledger.state, agent).operation?.result;
    if (ending.kind !== "failed" || answered || operation.signal.aborted) return ending;
    streak = { count: (streak?.count ?? 0) + 1, since: streak?.since ?? clock.now() };
    const retryAt = retryTime(seat.retry, streak, ending, clock.now());
    if (retryAt === undefined) return ending;

    await ledger.write({ type: "retry-scheduled", agent, retryAt, reason: ending.reason });
    await operation.turnClock.stoppedDuring(() => sleepUntil(clock, retryAt, operation.signal));
    if (operation.signal.aborted) return { kind: "interrupted" };
    if (!heard) continue;
    // Having asked, it only had its turn left to end, and the answer starts the next.
    if (pendingWaits(agentIn(ledger.state, agent)).length > 0) return { kind: "completed" };
    plan = { kind: "recovery" };
  }
}

function nextMove(
  state: RunState,
  agent: AgentState,
  { asking, untold }: LiveOperation,
): TurnKind | "await-user" | "await-peers" | "give-up" | "stop" {
  if (agent.operation?.result) return "stop";
  if (asking.size > 0) return "await-user";
  if (pendingWaits(agent).length > 0) return "await-peers";
  if (agent.operation?.cut) return "recovery";
  if (agent.operation?.turns === 0) return "first";
  const lateAnswer = queuedFor(agent).some(({ about }) => about !== undefined);
  if (agent.waits.length > 0 || lateAnswer || untold.length > 0) return "resumed";

  const owed = owedBy(state, agent.key);
  if (owed.some(({ reminded }) => reminded)) return "give-up";
  return owed.length > 0 ? "reminder" : "stop";
}

/** The agent has stopped, and waits for nothing. A hook may send it on, or it may need a nudge. */
async function afterStop(
  { observers }: Seat,
  { task, said, signal }: LiveOperation,
  { operation }: AgentState,
  nudges: boolean,
): Promise<TurnPlan | undefined> {
  if (!operation) return undefined;
  if (operation.sentOn < MOST_SENDINGS_ON) {
    const { refused, because = "Go on." } = await observers.verdict(Moment.STOP, said, signal);
    if (refused) return { kind: "sent-on", added: because };
  }
  const answered = operation.result ?? operation.earlierResult;
  return task && !answered && nudges && !operation.nudged ? { kind: "nudge" } : undefined;
}

function unanswered(key: string): OperationOutcome {
  return { kind: "unanswered", reason: `${key} ended its turn without running \`wfa result\`` };
}

async function awaitReplies(
  seat: Seat,
  operation: LiveOperation,
  agent: AgentState,
): Promise<void> {
  const { key, ledger } = seat;
  const over = (): Promise<void> =>
    ledger.until((state) => pendingWaits(agentIn(state, key)).length === 0, operation.signal);
  if (!pendingWaits(agent).some(({ peer }) => ledger.state.participants.has(peer))) return over();

  await operation.turnClock.stoppedDuring(async () => {
    if (!seat.keepAlive) await seat.activity.during("work", () => seat.driver.rest());
    await over();
  });
}

function brokenOutcome(ending: Exclude<TurnEnding, { kind: "completed" }>): OperationOutcome {
  if (ending.kind === "blocked" || ending.kind === "timed-out") return ending;
  if (ending.kind === "interrupted")
    return { kind: "cancelled", reason: "the turn was interrupted" };
  const { kind, reason, retryable, retryAt, login } = ending;
  return { kind, reason, retryable, retryAt, login };
}

function stoppedOutcome(seat: Seat, { end }: Scope, allowedMs: number): OperationOutcome {
  if (end)
    return { kind: end.why === "timed-out" ? "timed-out" : "cancelled", reason: end.message };
  if (seat.closed.aborted) return { kind: "cancelled", reason: String(seat.closed.reason) };
  return {
    kind: "timed-out",
    reason: `${seat.key} did not finish within ${formatDuration(allowedMs)}`,
  };
}

/** How the operation's questions to participants end, if its scope took them with it. */
function withdrawal(seat: Seat, { end }: Scope): ExpiryReason | undefined {
  // The attempt's own ending says how they end; a return leaves them open.
  if (!end || seat.scope.end || end.why === "returned") return undefined;
  return end.why === "timed-out" ? "timeout" : "cancelled";
}
