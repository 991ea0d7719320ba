import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import * as acp from "@agentclientprotocol/sdk/unstable";
import {
  type Answer,
  asNumber,
  asObject,
  type Failure,
  HarnessError,
  type HarnessProcess,
  isHarnessError,
  type Session,
  type SessionOptions,
  type SessionRef,
  type TurnEnding,
  type TurnEvent,
  type TurnOptions,
} from "@awf/harness";
import { hidingMcpSecrets } from "@awf/harness/internal";
import type { AcpAgent } from "./agent.ts";
import { BackgroundCommands } from "./background-commands.ts";
import { mcpStartFailure } from "./codex-acp.ts";
import { connect } from "./connection.ts";
import { exitFailure, failureOf, isAgentError, stopFailure } from "./failures.ts";
import { initialize, startSession } from "./handshake.ts";
import { promptOf } from "./prompt.ts";
import { PromptDelivery, textOf } from "./prompt-delivery.ts";
import { Turn } from "./turn.ts";
import { UsageMeter } from "./usage-meter.ts";

const CANCEL_GRACE_MS = 2000;
const POLL_MS = 250;

export function openSession(
  agent: AcpAgent,
  executable: string,
  options: SessionOptions,
): Promise<Session> {
  async function open(given: SessionOptions): Promise<Session> {
    const child = given.spawn(executable, agent.args ?? [], { env: agent.env });
    const session = new AcpSession(agent, child, given);
    await session.open();
    return session;
  }
  return hidingMcpSecrets({ open }).open(options);
}

/** One process with one session in it. */
class AcpSession implements Session {
  readonly #agent: AcpAgent;
  readonly #child: HarnessProcess;
  readonly #options: SessionOptions;
  readonly #peer: acp.ClientContext;
  readonly #meter: UsageMeter;
  readonly #commands: BackgroundCommands;
  #id = "";
  #exited = false;
  #takesImages = false;
  /** True if the session has never been sent a prompt, as far as awf knows. */
  #unused: boolean;
  #compacted = false;
  #quota: readonly acp.QuotaPool[] = [];
  #turn: Turn | undefined;
  /** For the latest prompt. */
  #delivery = new PromptDelivery();

  constructor(agent: AcpAgent, child: HarnessProcess, options: SessionOptions) {
    const memo = asObject(options.resume?.memo);
    this.#agent = agent;
    this.#child = child;
    this.#options = options;
    this.#meter = new UsageMeter(asNumber(memo?.billedUsd) ?? 0);
    this.#commands = new BackgroundCommands(options);
    void child.exited.then(() => {
      this.#exited = true;
    });
    this.#unused = !options.resume || memo?.unused === true;
    this.#peer = connect(child, {
      update: (notification) => this.#update(notification),
      quota: (pools) => {
        this.#quota = pools;
      },
      permission: async (...request) => {
        this.#delivery.answered();
        return this.#turn?.permission(...request) ?? { outcome: "cancelled" };
      },
      elicitation: async (request, withdrawn) => {
        this.#delivery.answered();
        if (this.#turn) return this.#turn.elicitation(request, withdrawn);
        this.#warn(`nobody was asked this, since it came outside a turn: ${request.message}`);
        return { action: "cancel" };
      },
    });
  }

  get ref(): SessionRef {
    const memo = { billedUsd: this.#meter.billedUsd, unused: this.#unused };
    return { id: this.#id, cwd: this.#options.cwd, memo };
  }

  async open(): Promise<void> {
    const { signal } = this.#options;
    const stopWatching = onAbort(signal, this.release);
    try {
      const can = await initialize(this.#agent, this.#peer);
      this.#takesImages = can.promptCapabilities?.image === true;
      this.#id = await startSession(this.#agent, this.#peer, can, this.#options);
    } catch (error) {
      const failure = signal.aborted
        ? { reason: `Opening ${this.#agent.name} was abandoned.`, retryable: false }
        : await this.#explain(error);
      await this.release();
      throw new HarnessError(failure);
    } finally {
      stopWatching();
    }
  }

  turn(prompt: string, signal: AbortSignal, options?: TurnOptions): AsyncIterable<TurnEvent> {
    const turn = new Turn(this.#options);
    this.#turn = turn;
    void this.#run(turn, prompt, options ?? {}, signal).then((ending) => {
      const compacted = this.#compacted;
      this.#compacted = false;
      this.#turn = undefined;
      turn.end({
        kind: "ending",
        ending,
        usage: this.#meter.take(),
        ...(compacted && { compacted }),
      });
    });
    return turn.events;
  }

  async answer(id: string, answer: Answer): Promise<boolean> {
    return this.#turn?.answer(id, answer) ?? false;
  }

  readonly release = (): Promise<void> => this.#child.end();

  async #run(
    turn: Turn,
    text: string,
    { images = [], isSettled = () => true }: TurnOptions,
    signal: AbortSignal,
  ): Promise<TurnEnding> {
    if (signal.aborted) return { kind: "interrupted" };
    let deadline: NodeJS.Timeout | undefined;
    const stopWatching = onAbort(signal, () => {
      this.#peer.notify("session/cancel", { sessionId: this.#id }).catch(this.release);
      turn.close();
      deadline = setTimeout(this.release, CANCEL_GRACE_MS);
    });
    try {
      if (images.length > 0 && !this.#takesImages)
        this.#warn("it takes no images, so its model is given only their paths.");
      let prompt = await promptOf(text, this.#takesImages ? images : []);
      for (let isFirst = true; !signal.aborted; isFirst = false) {
        const stopReason = await this.#send(prompt);
        if (signal.aborted) break;
        if (turn.failure !== undefined)
          throw acp.RequestError.internalError(undefined, turn.failure.trim());
        // Silence counts only for the first prompt: a model may have nothing to say to a follow-up.
        const withheld = this.#delivery.refusal ?? (isFirst ? this.#delivery.silence : undefined);
        if (stopReason === "end_turn" && withheld !== undefined)
          return { kind: "blocked", reason: this.#attribute(withheld) };
        const next =
          stopReason === "end_turn"
            ? await this.#nextPrompt(turn, () => signal.aborted || isSettled())
            : // An agent may cancel its prompt when a permission is refused.
              stopReason === "cancelled" && turn.takeFollowUps();
        if (next) prompt = await promptOf(next);
        else if (signal.aborted) break;
        else if (stopReason === "end_turn") return { kind: "completed" };
        else return { kind: "failed", ...stopFailure(this.#agent.name, stopReason) };
      }
    } catch (error) {
      if (!signal.aborted) return { kind: "failed", ...(await this.#explain(error)) };
    } finally {
      stopWatching();
      clearTimeout(deadline);
    }
    return { kind: "interrupted" };
  }

  /**
   * The prompt that continues the turn, after any wait for commands. If there is none, closes the
   * turn.
   */
  async #nextPrompt(turn: Turn, needsNoWait: () => boolean): Promise<string | undefined> {
    for (;;) {
      const followUps = turn.takeFollowUps();
      if (followUps) return followUps;
      const move = needsNoWait() ? "end" : this.#commands.nextMove();
      if (move === "end") break;
      if (move !== "wait") return move.prompt;
      if (this.#exited) throw new Error("The agent exited while awf waited for its command.");
      this.#options.onSignOfLife?.();
      await sleep(POLL_MS);
    }
    turn.close();
    return undefined;
  }

  async #send(prompt: acp.ContentBlock[]): Promise<acp.StopReason> {
    this.#unused = false;
    this.#delivery = new PromptDelivery();
    this.#commands.promptSent();
    const { stopReason, usage } = await this.#peer
      .request("session/prompt", { sessionId: this.#id, prompt })
      // The SDK may settle a request before it has handled the updates that came just before.
      .finally(() => setImmediate());
    this.#delivery.used(usage?.totalTokens ?? 0);
    if (usage && this.#agent.countsTokens !== false) this.#meter.addTokens(usage);
    return stopReason;
  }

  #update({ sessionId, update }: acp.SessionNotification): void {
    const warning = warningIn(update);
    if (warning !== undefined) this.#warn(warning);
    // The id is unknown until the session is open, so this also drops a replayed history.
    if (sessionId !== this.#id || mcpStartFailure(update) !== undefined) return;
    if (update.sessionUpdate === "compaction_update")
      this.#compacted ||= update.status === "completed";
    if (update.sessionUpdate === "usage_update" && update.cost) this.#meter.setTotal(update.cost);
    this.#delivery.update(update);
    this.#commands.update(update);
    this.#turn?.update(update);
  }

  #warn(message: string): void {
    this.#options.warn?.(this.#attribute(message));
  }

  #attribute(message: string): string {
    return `${this.#agent.name}: ${message}`;
  }

  /**
   * Why a request was rejected. If the agent gave no error, ends its process to read the exit
   * status.
   */
  async #explain(error: unknown): Promise<Failure> {
    if (isHarnessError(error)) return error.failure;
    return isAgentError(error)
      ? failureOf(this.#agent, error, this.#quota)
      : exitFailure(this.#agent.name, await this.release().then(() => this.#child.exited));
  }
}

function warningIn(update: acp.SessionUpdate): string | undefined {
  if (update.sessionUpdate !== "notice") return mcpStartFailure(update);
  return update.severity === "info" ? undefined : textOf(update);
}

function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  signal.addEventListener("abort", listener);
  return () => signal.removeEventListener("abort", listener);
}
