import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { TurnEvent } from "@awf/harness";
import { isSentByTool, markedMcpTool } from "./codex-acp.ts";
import { serverOf } from "./mcp.ts";

/** All that is known of a tool call. */
export interface Call extends acp.ToolCallUpdate {
  /** The name of its tool, which stays the same however the agent retitles the call. */
  readonly tool: string;
  /** Its kind when it began. opencode asks to leave its folder as a call of the kind `other`. */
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

  /** A message for the user must not wait for the model's next words, which may be hours away. */
  endMessageToUser(): void {
    if (this.#message?.toUser) this.endMessage();
  }

  /** The latest message only spelled out a question, which has an event of its own. */
  takeMessageForQuestion(): void {
    if (this.#message) this.#message.toUser = false;
  }

  /** An update holds only what has changed, so this gives back the whole call. */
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
