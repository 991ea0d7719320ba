import {
  type AgentState,
  type ExpiryReason,
  formatDuration,
  NO_USAGE,
  type OperationOutcome,
  owedBy,
  pendingWaits,
  type RunState,
  type ToolCall,
  type TurnKind,
  type Usage,
} from "@awf/core";
import type { TurnEnding } from "@awf/harness";
import type { BriefedTask } from "../prompts/briefing.ts";
import type { Scope } from "../scopes/scope.ts";
import { agentIn, type LiveOperation, type Seat } from "./seat.ts";
import { runTurn } from "./turn.ts";
import { TurnClock } from "./turn-clock.ts";

export interface OperationPlan {
  readonly scope: Scope;
  /** Absent when a message started it. */
  readonly task?: BriefedTask;
  readonly nudges: boolean;
  readonly deadline: number | undefined;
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
  const { scope, task, deadline } = plan;
  const allowed = formatDuration((deadline ?? 0) - clock.now());
  const stop = new AbortController();
  const stopNow = (): void => stop.abort();
  const turnClock = new TurnClock(clock, deadline, stopNow);
  for (const signal of [scope.signal, seat.closed]) {
    if (signal.aborted) stopNow();
    signal.addEventListener("abort", stopNow, { signal: stop.signal });
  }

  const operation: LiveOperation = { task, scope, turnClock, signal: stop.signal, heard: false };
  seat.operation = operation;
  try {
    const outcome =
      (await takeTurns(seat, operation, plan)) ?? stoppedOutcome(seat, scope, allowed);
    const { usage = NO_USAGE, toolCalls = [] } = agentIn(ledger.state, agent).operation ?? {};
    if (seat.scope.end?.why !== "suspended") {
      await ledger.write({
        type: "end-operation",
        agent,
        outcome,
        withdraw: withdrawal(seat, scope),
      });
    }
    return { outcome, usage, toolCalls };
  } finally {
    seat.operation = undefined;
    turnClock.dispose();
    stopNow();
  }
}

/** Gives no outcome when the operation was stopped from outside. */
async function takeTurns(
  seat: Seat,
  operation: LiveOperation,
  plan: OperationPlan,
): Promise<OperationOutcome | undefined> {
  const { key, ledger } = seat;
  let ending: TurnEnding | undefined;
  for (;;) {
    // A harness may end its turn with a command still running.
    await operation.toolCall?.done;
    const agent = agentIn(ledger.state, key);
    const result = agent.operation?.result;
    if (result) return { kind: "answered", value: result.value };

    operation.scope.checkDeadline();
    operation.turnClock.check();
    if (operation.signal.aborted) return undefined;
    if (ending && ending.kind !== "completed") return brokenOutcome(ending);

    const move = nextMove(ledger.state, agent, plan);
    if (move === "wait") await awaitReplies(seat, operation, agent);
    else if (move === "give-up") await ledger.write({ type: "give-up-replies", agent: key });
    else if (typeof move === "object") return move;
    else ending = await seat.activity.working(() => runTurn(seat, operation, move));
  }
}

/** Depends on the record alone, so it holds wherever the last attempt left off. */
function nextMove(
  state: RunState,
  agent: AgentState,
  { task, nudges }: OperationPlan,
): TurnKind | "wait" | "give-up" | OperationOutcome {
  if (agent.operation?.turns === 0) return "first";
  if (pendingWaits(agent).length > 0) return "wait";
  if (agent.waits.length > 0) return "resumed";

  const owed = owedBy(state, agent.key);
  if (owed.some(({ reminded }) => reminded)) return "give-up";
  if (owed.length > 0) return "reminder";
  if (!task) return { kind: "done" };
  if (nudges && !agent.operation?.nudged) return "nudge";
  return {
    kind: "unanswered",
    reason: `${agent.key} ended its turn without running \`wfa result\``,
  };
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
    await seat.activity.working(() => seat.driver.release());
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

function stoppedOutcome(seat: Seat, { end }: Scope, allowed: string): OperationOutcome {
  if (end)
    return { kind: end.why === "timed-out" ? "timed-out" : "cancelled", reason: end.message };
  if (seat.closed.aborted) return { kind: "cancelled", reason: String(seat.closed.reason) };
  return { kind: "timed-out", reason: `${seat.key} did not finish within ${allowed}` };
}

/** How the operation's questions to participants end, if its scope took them with it. */
function withdrawal(seat: Seat, { end }: Scope): ExpiryReason | undefined {
  // The attempt's own ending says how they end; a return leaves them open.
  if (!end || seat.scope.end || end.why === "returned") return undefined;
  return end.why === "timed-out" ? "timeout" : "cancelled";
}
