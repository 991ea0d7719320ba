import type { Clock, Json, OperationState } from "@awf/core";
import type { Briefing, HostedAgent, Served } from "@awf/engine";
import type { Call } from "@awf/wfa";
import { RecordedCalls } from "./recorded-calls.ts";
import { refused } from "./refusal.ts";
import type { RunningScript } from "./running-scripts.ts";
import type { SendOptions, SendResult, ToolResult } from "./turn.ts";
import { whenAwaited } from "./when-awaited.ts";

/**
 * A script's `wfa` commands, for one operation. Awaiting a reply ends one harness turn and starts
 * another, and this class lets a single script function span those turns.
 */
export class ScriptShell {
  readonly #agent: HostedAgent;
  readonly #clock: Clock;
  readonly #waitFor: RunningScript["waitFor"];
  readonly #asked = new Set<string>();
  readonly #replies = new Map<string, (result: SendResult) => void>();
  /** The open questions whose promises the script has awaited. */
  readonly #awaited = new Set<string>();
  readonly #toolCalls = new Set<Promise<unknown>>();
  #recorded = new RecordedCalls();
  /** How each question ended, for a script that starts again and has yet to reach it. */
  readonly #ends = new Map<string, SendResult>();
  #turn: string | null = null;
  #calls: Promise<unknown> = Promise.resolve();
  #endTurn: (() => void) | undefined;
  #nextTurn: (() => void)[] = [];

  constructor(agent: HostedAgent, clock: Clock, waitFor: RunningScript["waitFor"]) {
    this.#agent = agent;
    this.#clock = clock;
    this.#waitFor = waitFor;
  }

  /** From now on, a call that an earlier attempt made resolves from `progress`. */
  recall(progress: OperationState): void {
    this.#recorded = new RecordedCalls(progress);
    for (const { id, end, assumed } of progress.sent) {
      this.#asked.add(id);
      if (assumed) this.#settle(id, { kind: "assumed" });
      if (!end) continue;
      if ("noAnswer" in end) this.#settle(id, { kind: "failed", reason: end.noAnswer });
      else {
        const asks = progress.received.some((letter) => letter.answers === id && letter.asks);
        this.#settle(id, { kind: "replied", text: end.answer, ...(asks && { asks }) });
      }
    }
  }

  /** Starts a harness turn, and resolves when the script ends it to wait. */
  begin(turn: string, { messages, unanswered, assumed = [] }: Briefing): Promise<void> {
    this.#turn = turn;
    for (const { answers, text, awaitsReply } of messages) {
      this.#settle(answers, { kind: "replied", text, ...(awaitsReply && { asks: true }) });
    }
    for (const { question, detail } of unanswered) {
      this.#settle(question, { kind: "failed", reason: detail });
    }
    for (const { question } of assumed) this.#settle(question, { kind: "assumed" });
    for (const resume of this.#nextTurn.splice(0)) resume();
    if (this.#awaited.size > 0) void this.#pauseWhenQuiet();
    return new Promise((resolve) => {
      this.#endTurn = resolve;
    });
  }

  /** Whether this operation asked `question`, so that its answer resolves a `send`. */
  asked(question: string | undefined): boolean {
    return question !== undefined && this.#asked.has(question);
  }

  /** Calls go one at a time, in the order made, and only within a turn. */
  call(call: Call): Promise<Served> {
    const served = this.#calls.then(() => this.#serve(call));
    this.#calls = served;
    return this.#waitFor(served);
  }

  /** Resolves when every call made so far has been answered. */
  async drained(): Promise<void> {
    await this.#calls;
  }

  message(
    command: "send" | "reply",
    peer: string,
    text: string,
    { awaitReply = false, timeout, options = [], assume }: SendOptions = {},
  ): Promise<SendResult> {
    if (assume !== undefined && !awaitReply)
      return Promise.reject(new Error(`wfa ${command}: \`assume\` needs \`awaitReply\`.`));
    const sent =
      this.#sentBefore(peer, text, awaitReply) ??
      this.call({ command, peer, text, awaitReply, timeout, options, assume });
    const atOnce = ({ code, text: said }: Served): SendResult => {
      if (!code) throw new Error(`wfa ${command}: ${said.trim()}`);
      return refused(code, said);
    };
    if (awaitReply) return this.#replyTo(sent, atOnce);
    return sent.then((served) => (served.id === undefined ? atOnce(served) : { kind: "sent" }));
  }

  async ask(text: string, options: readonly string[]): Promise<string | null> {
    const result = await this.#replyTo(
      this.#sentBefore(undefined, text, true) ?? this.call({ command: "ask", text, options }),
      ({ answer, exit, text: said }) => {
        if (exit !== 0) throw new Error(`wfa ask: ${said.trim()}`);
        return typeof answer === "string"
          ? { kind: "replied", text: answer }
          : { kind: "failed", reason: said };
      },
    );
    return result.kind === "replied" ? result.text : null;
  }

  #sentBefore(peer: string | undefined, text: string, asks: boolean): Promise<Served> | undefined {
    const sent = this.#recorded.takeSent(peer, text, asks);
    return sent && Promise.resolve({ exit: 0, text: "", id: sent.id });
  }

  /** The reply that a later turn brings, if the call sent a question; else `atOnce` of the call. */
  #replyTo(sent: Promise<Served>, atOnce: (served: Served) => SendResult): Promise<SendResult> {
    const result = sent.then((served): SendResult | Promise<SendResult> => {
      const { id } = served;
      if (id === undefined) return atOnce(served);
      this.#asked.add(id);
      return this.#ends.get(id) ?? new Promise((resolve) => this.#replies.set(id, resolve));
    });
    return whenAwaited(result, () => {
      this.#waitFor(result).catch(() => undefined);
      void sent.then(async ({ id }) => {
        if (id === undefined || !this.#replies.has(id)) return;
        this.#awaited.add(id);
        await this.#letScriptRun();
        this.#pause();
      });
    });
  }

  /** Later calls do not wait for this one: as in a shell, a tool can be left running. */
  async tool(name: string, input: Json | undefined): Promise<ToolResult> {
    const call = { command: "tool", name, fields: [], text: JSON.stringify(input) } as const;
    const recorded = this.#recorded.takeToolCall(name);
    const { code, toolCall, text }: Served = recorded
      ? { exit: 0, text: "", toolCall: recorded }
      : await this.#waitFor(this.#serveTool(call));
    if (code) return refused(code, text);
    if (toolCall?.ok) return { kind: "returned", value: toolCall.output };
    return { kind: "failed", reason: toolCall?.error ?? text };
  }

  async #serve(call: Call): Promise<Served> {
    if (this.#turn === null) await new Promise<void>((resume) => this.#nextTurn.push(resume));
    return this.#agent.serve({ turn: this.#turn, call });
  }

  #serveTool(call: Call): Promise<Served> {
    const served = this.#calls.then(() => this.#serve(call));
    this.#toolCalls.add(served);
    return served.finally(() => this.#toolCalls.delete(served));
  }

  /** Gives the script the chance to do what needs no answer. */
  #letScriptRun(): Promise<void> {
    return new Promise((resolve) => this.#clock.at(this.#clock.now(), resolve));
  }

  /** Ends the turn after the calls made so far, if the script still awaits a reply. */
  #pause(): void {
    this.#calls = this.#calls.then(() => {
      if (this.#awaited.size === 0) return;
      this.#turn = null;
      this.#endTurn?.();
    });
  }

  /**
   * Call when one of several awaited replies has come. Only the script's next move distinguishes
   * `Promise.race` from `Promise.all`, so the turn lasts for as long as the script makes calls.
   */
  async #pauseWhenQuiet(): Promise<void> {
    const turn = this.#turn;
    let calls: Promise<unknown>;
    do {
      calls = this.#calls;
      await Promise.all([calls, ...this.#toolCalls]);
      await this.#letScriptRun();
    } while (calls !== this.#calls || this.#toolCalls.size > 0);
    if (this.#turn === turn) this.#pause();
  }

  #settle(question: string | undefined, result: SendResult): void {
    if (question === undefined) return;
    this.#ends.set(question, result);
    this.#replies.get(question)?.(result);
    this.#replies.delete(question);
    this.#awaited.delete(question);
  }
}
