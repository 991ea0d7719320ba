import {
  type AgentState,
  type Clock,
  messageOf,
  NO_USAGE,
  type RunState,
  type TurnKind,
  type Usage,
} from "@awf/core";
import { hasJustAsked, owedBy, pendingWaits, queuedFor } from "@awf/core/internal";
import { type Failure, isHarnessError, type TurnEnding, type TurnOptions } from "@awf/harness";
import { Moment } from "@awf/workflow";
import type { AgentRestrictions } from "../assumptions/restrictions.ts";
import type { Budget } from "../attempt/budget.ts";
import type { KeepAliveWindows } from "../attempt/keep-alive.ts";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { DrivenSession } from "../hosting/host.ts";
import { type Briefing, brief } from "../prompts/briefing.ts";
import { statesTask, turnText } from "../prompts/turn-prompt.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Checkpoints } from "../workspace/checkpoints.ts";
import type { Limits } from "./limits.ts";
import { agentIn, type LiveAgent } from "./live-agent.ts";
import type { LiveOperation, LiveTurn } from "./live-operation.ts";
import type { OwnQuestions } from "./own-questions.ts";
import type { SessionRecovery } from "./session-recovery.ts";
import type { SetupFaults } from "./setup-faults.ts";
import type { Slots } from "./slots.ts";

export interface TurnPlan {
  readonly kind: TurnKind;
  /** Text that a hook adds to the prompt. */
  readonly added?: string;
  /** Whether the turn will be retried after `failure`. */
  isRetried?(failure: Failure): boolean;
}

export interface Ended {
  readonly ending: TurnEnding;
  readonly usage: Usage;
  readonly heard: boolean;
  readonly taught?: AgentState["taught"];
  readonly compacted?: true;
}

type Prepared =
  { readonly session: DrivenSession; readonly added?: string; readonly recap?: string } | Ended;

interface TurnsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly runScope: Scope;
  readonly restart: Pick<Restart, "holdsBack">;
  readonly slots: Slots;
  readonly limits: Pick<Limits, "canRecover">;
  readonly budget: Budget;
  readonly keepAlive: KeepAliveWindows;
  readonly recovery: SessionRecovery;
  readonly ownQuestions: OwnQuestions;
  readonly setupFaults: SetupFaults;
  readonly restrictions: Pick<AgentRestrictions, "isOverruled">;
  readonly checkpoints: Pick<Checkpoints, "keyOf" | "saveBefore" | "save">;
  readonly hasOperator: boolean;
}

/** Gives a harness one prompt, reads its stream, and records both ends of the turn. */
export class Turns {
  readonly #deps: TurnsDeps;

  constructor(deps: TurnsDeps) {
    this.#deps = deps;
  }

  /**
   * Runs one harness turn, once a slot is free. Returns nothing if a restart or an overruling came
   * first.
   */
  async run(live: LiveAgent, operation: LiveOperation, plan: TurnPlan): Promise<Ended | undefined> {
    const { slots, budget, keepAlive, recovery } = this.#deps;
    try {
      await operation.takeSlot(slots);
      if (this.#deps.restart.holdsBack(live.key)) return undefined;
      if (this.#deps.restrictions.isOverruled(live)) return undefined;
      budget.stopIfSpent();
      const ended = await this.#recordTurn(live, operation, plan);
      // Some harnesses find that they lack a session only once they have the prompt.
      const lost = ended.ending.kind === "failed" && ended.ending.sessionLost && !ended.heard;
      return lost && (await recovery.giveUpSession(live))
        ? await this.#recordTurn(live, operation, plan)
        : ended;
    } finally {
      operation.releaseSlot();
      if (live.keepAlive) keepAlive.restart(live.key, live.keepAlive);
      budget.afterTurn();
    }
  }

  /** The session and the turn's start are on disk before the model gets the prompt. */
  async #recordTurn(live: LiveAgent, operation: LiveOperation, plan: TurnPlan): Promise<Ended> {
    const { clock, writer, setupFaults, checkpoints } = this.#deps;
    const { key: agent, cwd, observers } = live;
    const { kind } = plan;
    const prepared = await this.#prepare(live, operation, plan);
    const worktree = checkpoints.keyOf(cwd);
    if (worktree) await checkpoints.saveBefore(cwd);
    const session = "session" in prepared ? prepared.session : undefined;
    let ended = "ending" in prepared ? prepared : unheard({ kind: "interrupted" });
    if (operation.dismissed.aborted || operation.scope.end) {
      await live.driver.rest();
      return ended;
    }

    // A turn that cannot run is recorded too. Otherwise its messages would at once start another
    // turn.
    const { state, refusal } = await writer.submit({
      type: "start-turn",
      agent,
      kind,
      session: session?.ref,
      worktree,
    });
    const { turn: id } = agentIn(state, agent);
    if (refusal || id === undefined) return ended;
    const pausedBefore = clock.pausedMs?.() ?? 0;
    if ("session" in prepared && !operation.signal.aborted) {
      const own = this.#briefingOf(live, operation, state, { kind, added: prepared.added });
      const briefing = { ...own, recap: prepared.recap };
      ended = await this.#stream(live, operation, { id, session: prepared.session }, briefing);
    }
    // Saved before the turn's end is recorded, so that every finished turn has a checkpoint.
    if (worktree) await checkpoints.save(cwd, { agent, turn: id });

    const { ending, usage, heard } = ended;
    if (ending.kind === "completed") setupFaults.noteCompleted(live);
    // Stops before the turn's end is recorded, so that the turn counts as cut short and its
    // messages are shown again.
    else if (ending.kind === "failed" && (await this.#isFinalFailure(live, plan, ending)))
      setupFaults.stopIfAtFault(live, ending, heard);
    const isSuspended = this.#deps.runScope.end?.why === "suspended" || operation.isUndone;
    const cut = (isSuspended && ending.kind !== "completed") || undefined;
    const reason = "reason" in ending ? ending.reason : undefined;
    await writer.submitOrThrow({
      type: "end-turn",
      agent,
      ending: ending.kind,
      reason,
      heard,
      cut,
      taught: ended.taught,
      compacted: ended.compacted,
      pausedMs: (clock.pausedMs?.() ?? 0) - pausedBefore || undefined,
      usage,
      session: session?.ref,
    });
    if (reason !== undefined) observers.emit(session?.ref.id, { kind: "failed", text: reason });
    if (session) observers.emit(session.ref.id, { kind: "ends", text: operation.said });
    return ended;
  }

  async #prepare(
    live: LiveAgent,
    { task, signal }: LiveOperation,
    plan: TurnPlan,
  ): Promise<Prepared> {
    const agent = agentIn(this.#deps.writer.state, live.key);
    let { added } = plan;
    if (plan.kind === "first") {
      const said =
        task?.prompt ??
        queuedFor(agent)
          .map(({ text }) => text)
          .join("\n\n");
      const verdict = await live.observers.verdict(Moment.USER_PROMPT_SUBMIT, said, signal);
      if (verdict.refused)
        return unheard({ kind: "blocked", reason: verdict.because ?? "a hook refused the prompt" });
      added = verdict.adds;
    }
    try {
      signal.throwIfAborted();
      await this.#deps.recovery.restoreSwitch(live);
      return {
        added,
        session: await this.#openSession(live, agent, signal),
        recap: await this.#deps.recovery.recapFor(live),
      };
    } catch (error) {
      return unheard(signal.aborted ? { kind: "interrupted" } : failure(error));
    }
  }

  async #openSession(
    live: LiveAgent,
    agent: AgentState,
    signal: AbortSignal,
  ): Promise<DrivenSession> {
    const { driver } = live;
    // A session that never received a prompt is empty, and the harness may not have saved it.
    if (!agent.heard && !agent.operation?.cut) return driver.session(undefined, signal);
    return driver.session(agent.session, signal).catch(async (error) => {
      const lost = isHarnessError(error) && error.failure.sessionLost;
      // If a first turn was cut short, only the harness knows whether the session was saved.
      if (lost && ((await this.#deps.recovery.giveUpSession(live)) || !agent.heard))
        return driver.session(undefined, signal);
      throw error;
    });
  }

  #briefingOf(
    live: LiveAgent,
    operation: LiveOperation,
    state: RunState,
    plan: TurnPlan,
  ): Briefing {
    const { instructions, tools } = live;
    return brief(state, agentIn(state, live.key), {
      ...plan,
      instructions,
      tools,
      task: operation.task,
      canAsk: live.ask !== undefined || this.#deps.hasOperator,
      unreported: operation.takeUnreported(),
    });
  }

  async #stream(
    live: LiveAgent,
    operation: LiveOperation,
    { id, session }: Pick<LiveTurn, "id" | "session">,
    briefing: Briefing,
  ): Promise<Ended> {
    const { ownQuestions } = this.#deps;
    const text = turnText(briefing, session.command, live.instructions);
    // A lone surrogate would make the provider refuse this request, and every later one in the
    // session.
    const prompt = text.prompt.toWellFormed();
    const options: TurnOptions = {
      images: statesTask(briefing) ? operation.images : [],
      afterCompaction: text.afterCompaction.toWellFormed(),
      isSettled: () => this.#isSettled(live, operation),
    };
    let ending = failure(`${live.driver.runtime.harness} stopped without ending its turn`);
    let usage = NO_USAGE;
    let compacted: true | undefined;

    const turn = operation.beginTurn(id, session);
    live.observers.emit(session.ref.id, { kind: "begins", text: prompt });
    try {
      for await (const event of session.turn({
        id,
        prompt,
        briefing,
        options,
        signal: operation.signal,
      })) {
        if (event.kind === "ending") {
          ({ ending, usage } = event);
          compacted = event.compacted || undefined;
          continue;
        }
        operation.noteActivity(id, event.kind === "text" ? event.text : undefined);
        if ("id" in event) ownQuestions.answerHarness(live, operation, turn, event);
        else live.observers.emit(session.ref.id, event);
        if (event.kind === "text" && event.toUser) ownQuestions.noteToUser(live, turn, event.text);
      }
    } catch (error) {
      ending = failure(error);
    }
    operation.endTurn();
    await Promise.allSettled(turn.showing);
    const waits = pendingWaits(agentIn(this.#deps.writer.state, live.key)).length > 0;
    const stoppedShort = ending.kind === "completed" && !waits && !this.#isSettled(live, operation);
    if (stoppedShort && briefing.task && briefing.canAsk)
      ownQuestions.askAfterTurn(live, operation, turn);
    const heard = operation.heard || ending.kind === "completed";
    return { ending, usage, heard, taught: heard ? text.teaches : undefined, compacted };
  }

  /**
   * Whether the agent has handed back its result, or has asked a question in this turn. A turn that
   * a message started has no result. Such a turn is settled once it owes no reply, and has either
   * replied or received another message.
   */
  #isSettled({ key }: LiveAgent, operation: LiveOperation): boolean {
    const agent = agentIn(this.#deps.writer.state, key);
    const asked = operation.awaitsAnswer || hasJustAsked(agent);
    if (asked || operation.task) return asked || agent.operation?.result !== undefined;
    if (owedBy(this.#deps.writer.state, key).length > 0) return false;
    const replied = agent.operation?.sent.some(({ command }) => command === "reply") === true;
    return replied || queuedFor(agent).length > 0;
  }

  /** Whether the failure would be the operation's outcome. */
  async #isFinalFailure(live: LiveAgent, plan: TurnPlan, failure: Failure): Promise<boolean> {
    const { limits, recovery } = this.#deps;
    if (limits.canRecover(live, failure) || plan.isRetried?.(failure)) return false;
    return !(failure.sessionLost && (await recovery.acceptedLossOf(live)));
  }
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
