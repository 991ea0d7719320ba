import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { TurnEvent } from "@awf/harness";

/** Turns ACP's fragments into awf's events: whole messages, and each tool call once. */
export class Activity {
  readonly #emit: (event: TurnEvent) => void;
  readonly #calls = new Map<string, acp.ToolCallUpdate>();
  readonly #announced = new Set<string>();
  #message: { kind: "text" | "reasoning"; id?: string | null; text: string } | undefined;

  constructor(emit: (event: TurnEvent) => void) {
    this.#emit = emit;
  }

  chunk(kind: "text" | "reasoning", { content, messageId: id }: acp.ContentChunk): void {
    if (content.type !== "text") return;
    if (this.#message?.kind !== kind || this.#message.id !== id) this.endMessage();
    this.#message ??= { kind, id, text: "" };
    this.#message.text += content.text;
  }

  endMessage(): void {
    if (this.#message?.text) this.#emit({ kind: this.#message.kind, text: this.#message.text });
    this.#message = undefined;
  }

  /** An update holds only what has changed, so this gives back all that is known of the call. */
  call(update: acp.ToolCallUpdate): acp.ToolCallUpdate {
    const id = update.toolCallId;
    const changes = Object.entries(update).filter(([, value]) => value != null);
    const call = {
      ...this.#calls.get(id),
      ...Object.fromEntries(changes),
      toolCallId: id,
    } as acp.ToolCallUpdate;
    this.#calls.set(id, call);
    if (this.#announced.has(id)) return call;
    this.endMessage();
    // A pending call may not have its input yet.
    if (call.status && call.status !== "pending") {
      this.#announced.add(id);
      this.#emit({ kind: "tool", name: toolName(call), text: call.title?.split("\n")[0] ?? "" });
    }
    return call;
  }
}

export function toolName(call: acp.ToolCallUpdate): string {
  return call.name ?? call.kind ?? "other";
}
