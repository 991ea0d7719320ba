import { randomUUID } from "node:crypto";
import { PassThrough } from "node:stream";
import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { Answer, SessionOptions, TurnEvent } from "@awf/harness";
import { Activity } from "./activity.ts";
import { announcesFailure, isAsyncQuestion } from "./codex-acp.ts";
import { readForm } from "./forms.ts";
import { describeCall, isCovered, outcomeOf } from "./permissions.ts";

type Request = Extract<TurnEvent, { readonly id: string }>;

/** What the agent sends during one turn, as awf's events, and its requests that await an answer. */
export class Turn {
  readonly #events = new PassThrough({ objectMode: true });
  readonly events: AsyncIterable<TurnEvent> = this.#events;
  /**
   * The agent's error text, when it has reported a failure and will still end the turn normally.
   */
  failure: string | undefined;

  readonly #options: SessionOptions;
  readonly #activity = new Activity((event) => this.#emit(event));
  readonly #asking = new Map<string, (answer?: Answer) => void>();
  readonly #followUps: string[] = [];
  #closed = false;

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  update(update: acp.SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (this.failure === undefined) this.#activity.chunk("text", update);
        else if (update.content.type === "text") this.failure += update.content.text;
        break;
      case "agent_thought_chunk":
        this.#activity.chunk("reasoning", update);
        break;
      case "tool_call":
      case "tool_call_update":
        this.#activity.call(update);
        break;
      case "usage_update":
        // The SDK may deliver a question later than the updates that came just after it.
        setImmediate(() => this.#activity.endMessageToUser());
        break;
      default:
        if (announcesFailure(update)) this.failure ??= "";
    }
  }

  async permission(
    request: acp.RequestPermissionRequest,
    withdrawn: AbortSignal,
  ): Promise<acp.RequestPermissionOutcome> {
    if (this.#closed) return { outcome: "cancelled" };
    const call = this.#activity.call(request.toolCall);
    if (isCovered(call, this.#options)) return outcomeOf(request, "allow_once");

    const text = describeCall(call);
    const event = { kind: "permission", id: randomUUID(), tool: call.tool, text } as const;
    return this.#ask(event, withdrawn, (answer) => {
      if (!answer) return { outcome: "cancelled" };
      if (answer.kind === "decline") this.#followUps.push(`Not run: ${text}\n${answer.message}`);
      return outcomeOf(request, answer.kind === "allow" ? "allow_once" : "reject_once");
    });
  }

  async elicitation(
    request: acp.CreateElicitationRequest,
    withdrawn: AbortSignal,
  ): Promise<acp.CreateElicitationResponse> {
    if (this.#closed) return { action: "cancel" };
    if (isAsyncQuestion(request)) this.#activity.takeMessageForQuestion();
    this.#activity.endMessage();
    const { questions, server, settle } = readForm(request, this.#activity.busyServer);
    const event = { kind: "question", id: randomUUID(), questions, server } as const;
    return this.#ask(event, withdrawn, (answer) => {
      if (!answer) return { action: "cancel" };
      const { response, followUp } = settle(answer);
      if (followUp) this.#followUps.push(followUp);
      return response;
    });
  }

  answer(id: string, answer: Answer): boolean {
    const settle = this.#asking.get(id);
    settle?.(answer);
    return settle !== undefined;
  }

  /**
   * Call when the agent has finished a prompt. Returns what ACP could not carry to the model, such
   * as the reason for a refusal, to be sent as another prompt.
   */
  takeFollowUps(): string | undefined {
    this.#activity.endMessage();
    return this.#followUps.splice(0).join("\n\n") || undefined;
  }

  /** Cancels the requests that are still open, as ACP asks of a client that stops a turn. */
  close(): void {
    this.#closed = true;
    for (const settle of this.#asking.values()) settle();
  }

  end(ending: Extract<TurnEvent, { readonly kind: "ending" }>): void {
    this.close();
    this.#activity.endMessage();
    this.#emit(ending);
    this.#events.end();
  }

  /** `respond` runs as soon as the request is settled, with no answer if it is cancelled. */
  #ask<Response>(
    event: Request,
    withdrawn: AbortSignal,
    respond: (answer?: Answer) => Response,
  ): Promise<Response> {
    return new Promise((resolve) => {
      if (withdrawn.aborted) return resolve(respond());
      const settle = (answer?: Answer) => {
        if (this.#asking.delete(event.id)) resolve(respond(answer));
      };
      this.#asking.set(event.id, settle);
      withdrawn.addEventListener("abort", () => settle(), { once: true });
      this.#emit(event);
    });
  }

  #emit(event: TurnEvent): void {
    if (this.#events.writable) this.#events.write(event);
  }
}
