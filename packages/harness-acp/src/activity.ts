import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { TurnEvent } from "@awf/harness";
import { isSentByTool, markedMcpTool } from "./codex-acp.ts";
import { serverOf } from "./mcp.ts";

/** All that is known of a tool call. */
export interface Call extends acp.ToolCallUpdate {
  /** The tool's name, which stays the same even when the agent changes the call's title. */
  readonly tool: string;
  /** The call's first kind. opencode changes it to `other` when it asks to leave its folder. */
  readonly firstKind: acp.ToolKind;
}

interface Message {
  readonly kind: "text" | "reasoning";
  readonly id?: string | null;
  text: string;
  toUser: boolean;
}

/** Turns ACP's fragments into awf's events: whole messages, and each tool call once. */
export class Activity {
  readonly #emit: (event: TurnEvent) => void;
  readonly #calls = new Map<string, Call>();
  readonly #announced = new Set<string>();
  #message: Message | undefined;

  constructor(emit: (event: TurnEvent) => void) {
    this.#emit = emit;
  }

  chunk(kind: "text" | "reasoning", chunk: acp.ContentChunk): void {
    const { content, messageId: id } = chunk;
    if (content.type !== "text") return;
    if (this.#message?.kind !== kind || this.#message.id !== id) this.endMessage();
    this.#message ??= { kind, id, text: "", toUser: kind === "text" && isSentByTool(chunk) };
    this.#message.text += content.text;
  }

  endMessage(): void {
    if (!this.#message) return;
    const { kind, text, toUser } = this.#message;
    this.#message = undefined;
    if (text) this.#emit({ kind, text, ...(toUser && { toUser }) });
  }

  /** Emits a message for the user now, because the model's next output may be hours away. */
  endMessageToUser(): void {
    if (this.#message?.toUser) this.endMessage();
  }

  /**
   * Unmarks the latest message as one for the user: it only repeats a question, which has its own
   * event.
   */
  takeMessageForQuestion(): void {
    if (this.#message) this.#message.toUser = false;
  }

  /** Merges an update, which holds only what has changed, and returns the whole call. */
  call({ content: _shown, rawOutput: _output, ...update }: acp.ToolCallUpdate): Call {
    const { toolCallId } = update;
    const changes = Object.entries(update).filter(([, value]) => value != null);
    const known = this.#calls.get(toolCallId);
    const call: Call = {
      ...known,
      ...Object.fromEntries(changes),
      toolCallId,
      tool: known?.tool ?? toolName(update),
      firstKind: known?.firstKind ?? update.kind ?? "other",
    };
    this.#calls.set(toolCallId, call);
    if (this.#announced.has(toolCallId)) return call;
    this.endMessage();
    // A pending call may not have its input yet.
    if (call.status && call.status !== "pending") {
      this.#announced.add(toolCallId);
      this.#emit({ kind: "tool", name: call.tool, text: call.title?.split("\n")[0] ?? "" });
    }
    return call;
  }

  /** The MCP server of the latest call that is still under way, if any. */
  get busyServer(): string | undefined {
    return [...this.#calls.values()]
      .filter(({ status }) => status !== "completed" && status !== "failed")
      .map(({ tool }) => serverOf(tool))
      .findLast((server) => server !== undefined);
  }
}

/** A tool of no known kind, such as an MCP server's, is often named only by its call's title. */
function toolName(call: acp.ToolCallUpdate): string {
  const kind = call.kind ?? "other";
  const title = kind === "other" ? /^[\w-]+$/.exec(call.title ?? "")?.[0] : undefined;
  return markedMcpTool(call) ?? call.name ?? title ?? kind;
}
