import { type Question, USER } from "@awf/core";
import { PERMISSION_OPTIONS, permits } from "@awf/core/internal";
import type { Answer, TurnEvent } from "@awf/harness";
import { Moment } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import * as words from "../prompts/own-questions.ts";
import type { UserQuestions } from "../questions/ask-user.ts";
import type { Scope } from "../scopes/scope.ts";
import { linkedTo } from "../scopes/signals.ts";
import { agentIn, type LiveAgent } from "./live-agent.ts";
import type { LiveOperation, LiveTurn, OwnQuestionKind } from "./live-operation.ts";
import { takeServerAnswers } from "./server-answers.ts";

export type AskResult =
  | { readonly kind: "answered"; readonly id: string; readonly text: string }
  | { readonly kind: "nobody" }
  /** The question went to a participant as the message `id`. The answer starts a later turn. */
  | { readonly kind: "sent"; readonly id: string };

type HarnessRequest = Extract<TurnEvent, { readonly kind: "question" | "permission" }>;

interface OwnQuestionsDeps {
  readonly writer: AttemptWriter;
  readonly runScope: Scope;
  readonly user: UserQuestions;
  /** Ends the attempt `failed`. */
  fail(error: unknown): void;
}

/** Carries an agent's own questions to its user, and the operator's messages to the agent. */
export class OwnQuestions {
  readonly #deps: OwnQuestionsDeps;

  constructor(deps: OwnQuestionsDeps) {
    this.#deps = deps;
  }

  /** Asks the agent's user. Every own question goes through here, whatever raised it. */
  async ask(
    live: LiveAgent,
    operation: LiveOperation,
    question: Question,
    signal: AbortSignal,
    { permission, server }: { readonly permission?: string; readonly server?: string } = {},
  ): Promise<AskResult> {
    const { writer } = this.#deps;
    const { key: from, observers, ask } = live;
    const { text, options } = question;
    observers.emit(undefined, { kind: "asks", text, options });
    observers.notify(text);

    if (typeof ask !== "object") {
      const own = {
        from,
        text,
        options,
        permission: permission === undefined ? undefined : (true as const),
      };
      const { id, answer } = await operation.turnClock.stoppedDuring(() =>
        operation.withoutSlot(() => this.#deps.user.ask(own, ask, signal)),
      );
      return answer === null ? { kind: "nobody" } : { kind: "answered", id, text: answer };
    }
    const asks = { options, permission, server, deadline: operation.scope.deadline };
    const { entries, refusal } = await writer.submit({
      type: "ask-participant",
      from,
      participant: ask.key,
      text,
      asks,
    });
    const id = entries.find((entry) => entry.type === "message")?.id;
    if (id !== undefined) return { kind: "sent", id };
    writer.submitInBackground({
      type: "log",
      message: `${from}'s question did not reach ${ask.key}: ${refusal?.error}`,
    });
    return { kind: "nobody" };
  }

  /** Runs `work` concurrently with the turn's stream. No further turn starts until `work` ends. */
  whileAsking<Value>(
    live: LiveAgent,
    operation: LiveOperation,
    work: (signal: AbortSignal) => Promise<Value>,
    kind: OwnQuestionKind = "question",
  ): Promise<Value> {
    const over = linkedTo(operation.abandoned, live.closed, this.#deps.runScope.signal);
    const done = work(over.signal);
    operation.trackQuestion(kind, done.catch(this.#deps.fail), () => over.abort());
    return done;
  }

  /** Answers a question or a permission request from the harness's own tools. */
  answerHarness(
    live: LiveAgent,
    operation: LiveOperation,
    turn: LiveTurn,
    request: HarnessRequest,
  ): void {
    const tell = (answer: Answer, carries: readonly string[] = []): Promise<boolean> =>
      this.showInTurn(
        live,
        turn,
        carries,
        async () => (await turn.session.answer?.(request.id, answer)) ?? false,
      );

    const settle = async (signal: AbortSignal): Promise<void> => {
      if (request.kind === "permission") {
        // A permission is useless once its turn is over, so the request ends with the turn.
        const inTurn = linkedTo(signal, turn.over);
        await tell(await this.#decidePermission(live, operation, request, inTurn.signal));
        return;
      }
      const { questions, server } = request;
      const agent = agentIn(this.#deps.writer.state, live.key);
      const earlier = server && takeServerAnswers(agent, turn.passedOn, server, questions);
      if (earlier) return void (await tell({ kind: "answers", answers: earlier }));

      const ends: AskResult[] = [];
      for (const question of questions) {
        ends.push(
          signal.aborted
            ? { kind: "nobody" }
            : await this.ask(live, operation, question, signal, { server }),
        );
      }
      if (ends.some(({ kind }) => kind === "sent")) {
        const message = server === undefined ? words.SENT_ON_ITS_WAY : words.SERVER_ASKED;
        await tell({ kind: "decline", message });
        return;
      }
      const answers = ends.map((end) => (end.kind === "answered" ? end.text : null));
      const carries = ends.flatMap((end) => (end.kind === "answered" ? [end.id] : []));
      for (const id of carries) turn.passedOn.add(id);
      if (await tell({ kind: "answers", answers }, carries)) return;
      operation.addUnreported(questions.filter((_question, n) => answers[n] === null));
    };
    void this.whileAsking(live, operation, settle, request.kind);
  }

  /** Logs what the model sent to its user, so that the text survives even if the turn fails. */
  noteToUser({ key, observers }: LiveAgent, turn: LiveTurn, text: string): void {
    turn.toUser.push(text);
    this.#deps.writer.submitInBackground({ type: "log", message: `${key} says: ${text}` });
    observers.notify(text);
  }

  /**
   * Treats what the model sent to its user as a question. Call this when the model has stopped
   * without a result, because the model is then waiting for a reply.
   */
  askAfterTurn(live: LiveAgent, operation: LiveOperation, { toUser }: LiveTurn): void {
    if (toUser.length === 0) return;
    const question = { text: toUser.join("\n\n"), options: [] };
    void this.whileAsking(live, operation, (signal) => this.ask(live, operation, question, signal));
  }

  /** Records the operator's message, then tries to steer it into the running turn. */
  async tell(live: LiveAgent, text: string): Promise<"steered" | "queued"> {
    const { id } = await this.#deps.writer.append({ type: "word", agent: live.key, text }, "word");
    const turn = live.operation?.turn;
    const waiting = agentIn(this.#deps.writer.state, live.key).inbox.filter(
      ({ from, state }) => from === USER && state === "queued",
    );
    // This message must not overtake an earlier one that is still queued.
    if (!turn || waiting[0]?.id !== id) return "queued";
    const steered = await this.showInTurn(
      live,
      turn,
      [id],
      async () => (await turn.session.steer?.(text)) ?? false,
    );
    return steered ? "steered" : "queued";
  }

  /**
   * Calls `give` to put the messages `carries` into the turn. If that works, records them as shown.
   */
  showInTurn(
    { key: agent }: LiveAgent,
    turn: LiveTurn,
    carries: readonly string[],
    give: () => Promise<boolean>,
  ): Promise<boolean> {
    const showing = (async () => {
      if (turn.over.aborted || !(await give())) return false;
      if (carries.length > 0)
        await this.#deps.writer.submit({ type: "show", agent, turn: turn.id, carries });
      return true;
    })();
    turn.showing.push(showing);
    return showing;
  }

  async #decidePermission(
    live: LiveAgent,
    operation: LiveOperation,
    { tool, text }: Extract<HarnessRequest, { readonly kind: "permission" }>,
    signal: AbortSignal,
  ): Promise<Answer> {
    const call = `${tool}: ${text}`;
    const { refused, because } = await live.observers.verdict(
      Moment.PERMISSION_REQUEST,
      call,
      signal,
    );
    if (refused) return { kind: "decline", message: words.denied(because) };
    if (agentIn(this.#deps.writer.state, live.key).permitted.includes(call))
      return { kind: "allow" };

    const question = { text: words.permissionQuestion(call), options: PERMISSION_OPTIONS };
    const end = await this.ask(live, operation, question, signal, { permission: call });
    if (end.kind === "sent") return { kind: "decline", message: words.PERMISSION_ASKED };
    if (end.kind === "nobody")
      return { kind: "decline", message: words.denied("nobody is there to allow it") };
    return permits(end.text)
      ? { kind: "allow" }
      : { kind: "decline", message: words.denied(`the user said: ${end.text}`) };
  }
}
