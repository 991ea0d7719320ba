import type * as acp from "@agentclientprotocol/sdk/unstable";
import { isHookRefusal } from "./codex-acp.ts";

/**
 * Tracks whether one prompt has reached the model. ACP has no stop reason for a prompt that the
 * agent withheld, as it does when a user's hook refuses the prompt.
 */
export class PromptDelivery {
  #answered = false;
  /** Used tokens tell an empty reply from no reply at all. */
  #usedTokens = false;
  readonly #notices: string[] = [];
  #hookRefusal: string | undefined;

  /** The model has said or asked something. */
  answered(): void {
    this.#answered = true;
  }

  used(tokens: number): void {
    this.#usedTokens ||= tokens > 0;
  }

  update(update: acp.SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
      case "agent_thought_chunk":
      case "tool_call":
        this.answered();
        break;
      case "usage_update":
        this.used(update.used);
        break;
      case "notice":
        this.#notices.push(textOf(update));
        if (isHookRefusal(update)) this.#hookRefusal = textOf(update);
    }
  }

  /** The agent's notice that it withheld the prompt. Any tokens were then spent on a compaction. */
  get refusal(): string | undefined {
    return this.#answered ? undefined : this.#hookRefusal;
  }

  /** The likely reason, when nothing shows that the model was called. */
  get silence(): string | undefined {
    if (this.#answered || this.#usedTokens) return undefined;
    return (
      this.#notices.join("\n") ||
      "it ended the turn with no reply and no tokens used. See whether one of its hooks or plugins refuses the prompt."
    );
  }
}

export function textOf({ title, description }: acp.Notice): string {
  return [title, description].filter(Boolean).join(": ");
}
