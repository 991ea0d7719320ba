// Reads what codex-acp puts in its own `_meta` fields and ids, because ACP 1 has no place for it.
import type * as acp from "@agentclientprotocol/sdk/unstable";
import { asArray, asObject, asString, type JsonObject } from "@awf/harness";

function notesOf(value: unknown): JsonObject {
  return asObject(asObject(asObject(value)?._meta)?.codex) ?? {};
}

/** codex-acp reports most provider errors as this status, then a message, then a normal end. */
export function announcesFailure(update: acp.SessionUpdate): boolean {
  return asObject(notesOf(update).threadStatus)?.type === "systemError";
}

/** Whether the notice says that a hook stopped a prompt before it reached the model. */
export function isHookRefusal({ title }: acp.Notice): boolean {
  return /^(SessionStart|UserPromptSubmit|(Pre|Post)Compact|PreModelRequest) hook (blocked|stopped) /.test(
    title,
  );
}

/** A command that awaits permission has no name yet, and one that only reads has no terminal. */
export function startsCommand(update: acp.SessionUpdate): boolean {
  if (update.sessionUpdate !== "tool_call") return false;
  return update.name === "exec_command" || update._meta?.terminal_info !== undefined;
}

/**
 * Whether the model sent this message with a tool, in which case it has the tool call's id. The
 * tool is `send_message_to_user_async`, unless an async question follows at once.
 */
export function isSentByTool({ messageId }: acp.ContentChunk): boolean {
  return messageId?.startsWith("call_") === true;
}

/** The MCP tool of a call. The model chooses the input, so trust it only with codex-acp's mark. */
export function markedMcpTool({ _meta, rawInput }: acp.ToolCallUpdate): string | undefined {
  if (_meta?.is_mcp_tool_call !== true) return undefined;
  const { server, tool } = asObject(rawInput) ?? {};
  return `mcp__${server}__${tool}`;
}

/**
 * codex-acp reports an MCP server that did not start as a failed call, which the model never made.
 */
export function mcpStartFailure(update: acp.SessionUpdate): string | undefined {
  if (update.sessionUpdate !== "tool_call" || !update.toolCallId.startsWith("mcp_startup."))
    return undefined;
  const text = asString(asObject(asObject(update.content?.[0])?.content)?.text);
  return text?.replace(/^\[.*?\] /, "") ?? update.title;
}

/**
 * Whether the model goes on without waiting for this form's answer. No response to such a form is
 * safe: a late answer starts a turn that awf does not own, and the model takes any other response
 * as the user's refusal.
 */
export function isAsyncQuestion(request: acp.CreateElicitationRequest): boolean {
  return notesOf(request).delivery === "async";
}

/** Drops codex-acp's extra choice and field for free text, since awf always accepts free text. */
export function withoutFreeTextFields(fields: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, field]) => {
      const { role, isOther } = notesOf(field);
      if (role === "user_note") return [];
      const choices = asArray(asObject(field)?.oneOf);
      return [[name, isOther ? { ...asObject(field), oneOf: choices.slice(0, -1) } : field]];
    }),
  );
}
