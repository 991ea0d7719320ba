import type { OperationState } from "@awf/core";
import type { BriefedMessage, Briefing, HostedAgent, TurnRequest } from "@awf/engine";
import type { OperationScripts } from "./agent-scripts.ts";
import { checkAnswer, isNoAnswer, type NoAnswer, noAnswer } from "./answers.ts";
import type { ScriptShell } from "./script-shell.ts";
import type { ReceivedMessage, Turn, TurnRecord } from "./turn.ts";

/** Runs an agent's scripts for one operation, through all the operation's turns. */
export class ScriptedOperation {
  readonly #record: TurnRecord;
  readonly #shell: ScriptShell;
  readonly #scripts: OperationScripts;
  readonly #signal: AbortSignal;
  readonly #messages: ReceivedMessage[] = [];
  /** Received, and not yet given to a message script. */
  readonly #unplayed: ReceivedMessage[] = [];
  #briefing: Briefing;

  constructor(
    { key: agent, cwd }: HostedAgent,
    { briefing, signal }: Pick<TurnRequest, "briefing" | "signal">,
    shell: ScriptShell,
    scripts: OperationScripts,
  ) {
    const { task, label, stage, cause } = briefing;
    const prompt = [task?.prompt, briefing.added].filter(Boolean).join("\n\n");
    this.#record = {
      agent,
      cwd,
      n: scripts.n,
      nudge: false,
      prompt,
      label,
      stage,
      cause,
      messages: this.#messages,
    };
    this.#shell = shell;
    this.#scripts = scripts;
    this.#signal = signal;
    this.#briefing = briefing;
  }

  get record(): TurnRecord {
    const { kind, added, progress } = this.#briefing;
    const prompt = (kind === "sent-on" && added) || this.#record.prompt;
    const { failure, failures = 0 } = progress?.check ?? {};
    const failed = failure && {
      failedCheck: {
        try: failures,
        noChange: failure.result === "unchanged",
        output: failure.output ?? "",
      },
    };
    return { ...this.#record, prompt, nudge: kind === "nudge", ...failed };
  }

  /** Call at the start of each turn. */
  hear(briefing: Briefing): void {
    this.#briefing = briefing;
    this.#receive(briefing.messages);
  }

  /** Restores the messages that earlier attempts delivered, since the scripts start again. */
  recall({ received }: OperationState): void {
    this.#receive(received.map((letter) => ({ ...letter, awaitsReply: !!letter.asks })));
  }

  #receive(messages: readonly BriefedMessage[]): void {
    for (const message of messages) {
      const { id, from, text, awaitsReply: asks } = message;
      if (this.#messages.some((earlier) => earlier.id === id)) continue;
      const received = { id, from, text, asks, options: message.asks?.options ?? [] };
      this.#messages.push(received);
      if (!this.#shell.asked(message.answers)) this.#unplayed.push(received);
    }
  }

  /** Runs the scripts to their end, which may be several turns away. Rejects when one is at fault. */
  async play(): Promise<NoAnswer | undefined> {
    const gaveUp = this.#briefing.task ? await this.#playTask() : await this.#playMessages();
    await this.#shell.drained();
    return gaveUp;
  }

  async #playTask(): Promise<NoAnswer | undefined> {
    const { task, kind } = this.#briefing;
    const entry = this.#scripts.task();
    if (isNoAnswer(entry)) return entry;
    checkAnswer(entry);
    if (entry.typed && !task?.schema)
      throw new Error('the turn has no schema: use answer("text").');

    const value = await entry.produce(this.#turn());
    if (isNoAnswer(value)) return value;
    const text = entry.typed || typeof value !== "string" ? JSON.stringify(value) : value;
    const handIn = { command: "result", fields: [], text } as const;

    let served = await this.#shell.call(handIn);
    if (served.code === "unread-reply") served = await this.#shell.call(handIn);
    if (served.code === "owes-reply" && this.#scripts.hasMessageScript) {
      // Timing decides whether a question arrives with a task or alone, so one script handles both.
      const gaveUp = await this.#playQuestions(kind === "reminder");
      if (gaveUp) return gaveUp;
      served = await this.#shell.call(handIn);
      if (served.code === "owes-reply") return noAnswer.silent();
    }
    if (served.code === "owes-reply") {
      throw new Error(
        "it owes a reply. Call turn.reply(peer, text), or give it a `messages` script.",
      );
    }
    if (served.code === "invalid-result")
      throw new Error(`the answer was refused.\n${served.text}`);
    return undefined;
  }

  async #playMessages(): Promise<NoAnswer | undefined> {
    let gaveUp = this.#briefing.kind === "reminder" ? await this.#playQuestions(true) : undefined;
    while (!gaveUp) {
      const message = this.#unplayed.shift();
      if (!message) break;
      gaveUp = await this.#playMessage(message, false);
    }
    return gaveUp;
  }

  /** Plays each question that is still owed a reply. */
  async #playQuestions(reminder: boolean): Promise<NoAnswer | undefined> {
    const { text } = await this.#shell.call({ command: "peers", json: true });
    const { owes }: { owes: string[] } = JSON.parse(text);
    for (const peer of owes) {
      const question = this.#messages.findLast(({ from, asks }) => from === peer && asks);
      // A question that arrived with this turn is played later, as a new message.
      if (!question || (!this.#briefing.task && this.#unplayed.includes(question))) continue;
      const gaveUp = await this.#playMessage(question, reminder);
      if (gaveUp) return gaveUp;
    }
    return undefined;
  }

  async #playMessage(message: ReceivedMessage, reminder: boolean): Promise<NoAnswer | undefined> {
    const script = this.#scripts.message(message.id);
    const turn = this.#turn();
    const reply = turn.reply.bind(undefined, message.from);
    const result = isNoAnswer(script)
      ? script
      : await script({ ...message, reminder, reply, send: turn.send }, turn);
    return isNoAnswer(result) && result.how !== "silent" ? result : undefined;
  }

  #turn(): Turn {
    return {
      ...this.record,
      signal: this.#signal,
      ask: (text, given = []) =>
        this.#shell.ask(text, "length" in given ? given : (given.options ?? [])),
      tool: (name, input) => this.#shell.tool(name, input),
      send: (peer, text, options) => this.#shell.message("send", peer, text, options),
      reply: (peer, text, options) => this.#shell.message("reply", peer, text, options),
    };
  }
}
