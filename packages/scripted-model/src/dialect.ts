import type { Message, ModelRequest, Reply } from "./script.ts";

export type Fields = Readonly<Record<string, unknown>>;
export type Answer = Extract<Reply, { kind: "say" | "shell" | "callTool" }>;
export type StreamEvent = Fields & { readonly type: string };

/** One provider's API. */
export interface Dialect {
  readonly api: ModelRequest["api"];
  read(body: Fields): Pick<ModelRequest, "conversation" | "tools" | "effort">;
  stream(answer: Answer, request: ModelRequest): StreamEvent[];
}

export function readRequest(dialect: Dialect, body: Fields): ModelRequest {
  const read = dialect.read(body);
  const promptAt = read.conversation.findLastIndex(({ kind }) => kind === "prompt");
  const sincePrompt = (kind: Message["kind"]) =>
    read.conversation.slice(promptAt + 1).filter((message) => message.kind === kind);
  return {
    ...read,
    api: dialect.api,
    prompt: read.conversation[promptAt]?.text ?? "",
    toolResults: sincePrompt("toolResult").map(({ text }) => text),
    step: sincePrompt("toolCall").length,
    model: stringOf(body.model) ?? "",
    body,
  };
}

/** The call that runs `command` in claude, pi or codex. */
export function shellCall(
  command: string,
  tools: readonly string[],
): { name: string; input: Fields } {
  const name = ["Bash", "bash", "exec_command"].find((known) => tools.includes(known));
  if (!name) throw new Error(`shell() found no shell tool among: ${tools.join(", ")}`);
  return { name, input: name === "exec_command" ? execCommandInput(command) : { command } };
}

/**
 * By default codex stops waiting after 10 s, which a busy machine can exceed. Its maximum is 30 s.
 */
export function execCommandInput(command: string): Fields {
  return { cmd: command, yield_time_ms: 30_000 };
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** Both APIs write content as a string, or as a list of parts. */
export function partsOf(content: unknown): Fields[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : listOf(content);
}

export function textOf(content: unknown): string {
  return partsOf(content)
    .flatMap((part) => stringOf(part.text) ?? [])
    .join("\n");
}
