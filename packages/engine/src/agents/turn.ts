import {
  type AgentState,
  messageOf,
  NO_USAGE,
  queuedFor,
  type RunState,
  type TurnKind,
  type Usage,
} from "@awf/core";
import { isHarnessError, type TurnEnding } from "@awf/harness";
import { Moment } from "@awf/workflow";
import type { DrivenSession } from "../hosting/host.ts";
import { type Briefing, brief } from "../prompts/briefing.ts";
import { turnPrompt } from "../prompts/turn-prompt.ts";
import { OVER } from "../scopes/signals.ts";
import { giveUpMovedSession, recapFor } from "./lost-session.ts";
import { answerHarness } from "./own-questions.ts";
import { agentIn, type LiveOperation, type LiveTurn, type Seat } from "./seat.ts";
import { restoreSwitch } from "./session-changes.ts";
import { Claim } from "./slots.ts";

export interface TurnPlan {
  readonly kind: TurnKind;
  /** A hook's words for the prompt. */
  readonly added?: string;
}

export interface Ended {
  readonly ending: TurnEnding;
  readonly usage: Usage;
  readonly heard: boolean;
}

type Prepared =
  { readonly session: DrivenSession; readonly added?: string; readonly recap?: string } | Ended;

/** One harness turn, once a slot is free. Waiting for that is not the agent's working time. */
export async function runTurn(
  seat: Seat,
  operation: LiveOperation,
  plan: TurnPlan,
): Promise<Ended> {
  const claim = new Claim(seat.slots, operation.signal);
  operation.claim = claim;
  try {
    await operation.turnClock.stoppedDuring(() => claim.take());
    seat.suspension.beforeTurn();
    const ended = await recordTurn(seat, operation, plan);
    // Some harnesses find that they lack a session only once they have the prompt.
    const lost = ended.ending.kind === "failed" && ended.ending.sessionLost && !ended.heard;
    return lost && (await giveUpMovedSession(seat))
      ? await recordTurn(seat, operation, plan)
      : ended;
  } finally {
    claim.end();
    seat.suspension.afterTurn(seat.key, seat.keepAlive);
    operation.claim = undefined;
  }
}

/** The session and the turn's start are on disk before the model gets the prompt. */
async function recordTurn(seat: Seat, operation: LiveOperation, plan: TurnPlan): Promise<Ended> {
  const { key: agent, ledger, observers } = seat;
  const { kind } = plan;
  const prepared = await prepare(seat, operation, plan);
  const session = "session" in prepared ? prepared.session : undefined;
  let ended = "ending" in prepared ? prepared : unheard({ kind: "interrupted" });
  if (seat.closed.aborted || operation.scope.end) {
    await seat.driver.rest();
    return ended;
  }

  // A turn that cannot run is recorded too: that is what holds its messages back.
  const { state, refusal } = await ledger.ask({
    type: "start-turn",
    agent,
    kind,
    session: session?.ref,
  });
  const { turn: id } = agentIn(state, agent);
  if (refusal || id === undefined) return ended;
  if ("session" in prepared && !operation.signal.aborted) {
    const own = briefingOf(seat, operation, state, { kind, added: prepared.added });
    const briefing = { ...own, recap: prepared.recap };
    ended = await stream(seat, operation, { id, session: prepared.session }, briefing);
  }

  const { ending, usage, heard } = ended;
  if (ending.kind === "failed" && ending.login !== undefined)
    seat.suspension.loginMissing(agent, ending.reason, ending.login);
  const cut = (seat.scope.end?.why === "suspended" && ending.kind !== "completed") || undefined;
  const reason = "reason" in ending ? ending.reason : undefined;
  await ledger.write({
    type: "end-turn",
    agent,
    ending: ending.kind,
    reason,
    heard,
    cut,
    usage,
    session: session?.ref,
  });
  if (reason !== undefined) observers.emit(session?.ref.id, { kind: "failed", text: reason });
  if (session) observers.emit(session.ref.id, { kind: "ends", text: operation.said });
  return ended;
}

async function prepare(
  seat: Seat,
  { task, signal }: LiveOperation,
  plan: TurnPlan,
): Promise<Prepared> {
  const agent = agentIn(seat.ledger.state, seat.key);
  let { added } = plan;
  if (plan.kind === "first") {
    const said =
      task?.prompt ??
      queuedFor(agent)
        .map(({ text }) => text)
        .join("\n\n");
    const verdict = await seat.observers.verdict(Moment.USER_PROMPT_SUBMIT, said, signal);
    if (verdict.refused)
      return unheard({ kind: "blocked", reason: verdict.because ?? "a hook refused the prompt" });
    added = verdict.adds;
  }
  try {
    signal.throwIfAborted();
    await restoreSwitch(seat);
    return { added, session: await openSession(seat, agent, signal), recap: await recapFor(seat) };
  } catch (error) {
    return unheard(signal.aborted ? { kind: "interrupted" } : failure(error));
  }
}

async function openSession(
  seat: Seat,
  agent: AgentState,
  signal: AbortSignal,
): Promise<DrivenSession> {
  const { driver } = seat;
  // A session that never heard a prompt holds nothing, and the harness may not have kept it.
  if (!agent.heard && !agent.operation?.cut) return driver.session(undefined, signal);
  return driver.session(agent.session, signal).catch(async (error) => {
    const lost = isHarnessError(error) && error.failure.sessionLost;
    // Of a first turn that was cut, only the harness knows whether it kept anything.
    if (lost && ((await giveUpMovedSession(seat)) || !agent.heard))
      return driver.session(undefined, signal);
    throw error;
  });
}

function briefingOf(
  seat: Seat,
  operation: LiveOperation,
  state: RunState,
  plan: TurnPlan,
): Briefing {
  const { instructions, tools } = seat;
  return brief(state, agentIn(state, seat.key), {
    ...plan,
    instructions,
    tools,
    task: operation.task,
    canAsk: seat.ask !== undefined || seat.operator !== undefined,
    untold: operation.untold.splice(0),
  });
}

async function stream(
  seat: Seat,
  operation: LiveOperation,
  { id, session }: Pick<LiveTurn, "id" | "session">,
  briefing: Briefing,
): Promise<Ended> {
  const over = new AbortController();
  const turn: LiveTurn = { id, session, over: over.signal, showing: [], heard: false };
  const prompt = turnPrompt(briefing, session.command);
  let ending = failure(`${seat.driver.runtime.harness} stopped without ending its turn`);
  let usage = NO_USAGE;

  operation.turn = turn;
  operation.said = "";
  seat.observers.emit(session.ref.id, { kind: "begins", text: prompt });
  try {
    for await (const event of session.turn({ id, prompt, briefing, signal: operation.signal })) {
      if (event.kind === "ending") {
        ({ ending, usage } = event);
        continue;
      }
      turn.heard = true;
      if (event.kind === "text") operation.said = event.text;
      if ("id" in event) answerHarness(seat, operation, turn, event);
      else seat.observers.emit(session.ref.id, event);
    }
  } catch (error) {
    ending = failure(error);
  }
  over.abort(OVER);
  operation.turn = undefined;
  await Promise.allSettled(turn.showing);
  return { ending, usage, heard: turn.heard || ending.kind === "completed" };
}

function unheard(ending: TurnEnding): Ended {
  return { ending, usage: NO_USAGE, heard: false };
}

function failure(error: unknown): TurnEnding {
  const cause = isHarnessError(error)
    ? error.failure
    : { reason: messageOf(error), retryable: false };
  return { kind: "failed", ...cause };
}
