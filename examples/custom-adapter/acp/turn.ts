import { randomUUID } from "node:crypto";
import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import type * as acp from "@agentclientprotocol/sdk/unstable";
import {
  type Answer,
  addUsage,
  NO_USAGE,
  type SessionOptions,
  type TurnEnding,
  type TurnEvent,
  type Usage,
} from "@awf/harness";
import { Activity, toolName } from "./activity.ts";
import type { Listener } from "./connection.ts";
import { describeCall, isCovered, outcomeOf } from "./permissions.ts";

const UNFINISHED: Readonly<Record<string, string>> = {
  max_tokens: "The model reached its limit of tokens.",
  max_turn_requests: "The agent reached its limit of requests in one turn.",
  refusal: "The model refused to go on.",
  cancelled: "The agent cancelled the turn by itself.",
};

/** One awf turn: a prompt, and one more whenever there is a refusal to explain. */
export class Turn implements Listener {
  readonly #events = new PassThrough({ objectMode: true });
  readonly events: AsyncIterable<TurnEvent> = this.#events;
  tokens: Usage = NO_USAGE;
  /** What the whole session has cost, if the agent has said so in this turn. */
  sessionCostUsd: number | undefined;

  readonly #options: SessionOptions;
  readonly #activity = new Activity((event) => this.#emit(event));
  readonly #asking = new Map<string, (answer?: Answer) => void>();
  readonly #refusals: string[] = [];
  #cancelled = false;

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  async run(agent: acp.ClientContext, sessionId: string, prompt: string): Promise<TurnEnding> {
    for (let text = literally(prompt); ; text = this.#refusals.splice(0).join("\n\n")) {
      const { stopReason, usage } = await agent.request("session/prompt", {
        sessionId,
        prompt: [{ type: "text", text }],
      });
      // The SDK may resolve a request before it has handled the updates that came just ahead.
      await setImmediate();
      this.#activity.endMessage();
      if (usage) this.tokens = addUsage(this.tokens, tokensOf(usage));

      if (this.#cancelled) return { kind: "interrupted" };
      if (this.#refusals.length > 0 && ["end_turn", "cancelled"].includes(stopReason)) continue;
      if (stopReason === "end_turn") return { kind: "completed" };
      return { kind: "failed", reason: UNFINISHED[stopReason] ?? stopReason, retryable: false };
    }
  }

  update(update: acp.SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        this.#activity.chunk("text", update);
        break;
      case "agent_thought_chunk":
        this.#activity.chunk("reasoning", update);
        break;
      case "tool_call":
      case "tool_call_update":
        this.#activity.call(update);
        break;
      case "usage_update":
        if (update.cost?.currency === "USD") this.sessionCostUsd = update.cost.amount;
    }
  }

  async permission(request: acp.RequestPermissionRequest): Promise<acp.RequestPermissionOutcome> {
    if (this.#cancelled) return { outcome: "cancelled" };
    const call = this.#activity.call(request.toolCall);
    if (isCovered(call, this.#options)) return outcomeOf(request, "allow_once");

    const id = randomUUID();
    const text = describeCall(call);
    return new Promise((resolve) => {
      this.#asking.set(id, (answer) => {
        this.#asking.delete(id);
        // A rejection cannot carry a reason in ACP, so the reason follows as a prompt.
        if (answer?.kind === "decline") this.#refusals.push(`Not run: ${text}\n${answer.message}`);
        const kind = answer?.kind === "allow" ? "allow_once" : "reject_once";
        resolve(answer ? outcomeOf(request, kind) : { outcome: "cancelled" });
      });
      this.#emit({ kind: "permission", id, tool: toolName(call), text });
    });
  }

  answer(id: string, answer: Answer): boolean {
    const settle = this.#asking.get(id);
    settle?.(answer);
    return settle !== undefined;
  }

  /** ACP has a client that cancels settle every request for permission that is still open. */
  cancel(): void {
    this.#cancelled = true;
    for (const settle of this.#asking.values()) settle();
  }

  end(ending: TurnEnding, usage: Usage): void {
    this.cancel();
    this.#activity.endMessage();
    this.#emit({ kind: "ending", ending, usage });
    this.#events.end();
  }

  #emit(event: TurnEvent): void {
    if (this.#events.writable) this.#events.write(event);
  }
}

/** A leading slash makes a command in ACP, and opencode drops one that it does not know. */
function literally(prompt: string): string {
  return prompt.trimStart().startsWith("/") ? `Your task:\n${prompt}` : prompt;
}

/** Agents differ on whether `inputTokens` holds the cached ones; the total settles it. */
function tokensOf(usage: acp.Usage): Usage {
  const outputTokens = usage.outputTokens + (usage.thoughtTokens ?? 0);
  return {
    inputTokens: Math.max(usage.inputTokens, usage.totalTokens - outputTokens),
    cachedInputTokens: usage.cachedReadTokens ?? 0,
    outputTokens,
  };
}
