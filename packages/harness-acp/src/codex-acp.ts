// What codex-acp says in its own `_meta` fields and ids, because ACP 1 has no way to say it.
import type * as acp from "@agentclientprotocol/sdk/unstable";
import { asArray, asObject, asString, type JsonObject } from "@awf/harness";

function notesOf(value: unknown): JsonObject {
  return asObject(asObject(asObject(value)?._meta)?.codex) ?? {};
}

/** It reports most of a provider's errors as this status, then a message, then a normal end. */
export function announcesFailure(update: acp.SessionUpdate): boolean {
  return asObject(notesOf(update).threadStatus)?.type === "systemError";
}

/** Whether the notice is of a hook that stands between a prompt and the model, and has said no. */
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
 * A message that the model sends with a tool has the id of that tool's call. The tool is
 * `send_message_to_user_async`, unless a question that is asked in passing follows at once.
 */
export function isSentByTool({ messageId }: acp.ContentChunk): boolean {
  return messageId?.startsWith("call_") === true;
}

/** The model chooses a call's input, so the input names a server only if the mark is there too. */
export function markedMcpTool({ _meta, rawInput }: acp.ToolCallUpdate): string | undefined {
  if (_meta?.is_mcp_tool_call !== true) return undefined;
  const { server, tool } = asObject(rawInput) ?? {};
  return `mcp__${server}__${tool}`;
}

/** It reports an MCP server that did not start as a failed call, which the model never made. */
export function mcpStartFailure(update: acp.SessionUpdate): string | undefined {
  if (update.sessionUpdate !== "tool_call" || !update.toolCallId.startsWith("mcp_startup."))
    return undefined;
  const text = asString(asObject(asObject(update.content?.[0])?.content)?.text);
  return text?.replace(/^\[.*?\] /, "") ?? update.title;
}

/**
 * The model goes on without this form's answer. No response to it is safe: a late answer starts a
 * turn that awf does not own, and the model reads any other as the user's refusal.
 */
export function isAskedInPassing(request: acp.CreateElicitationRequest): boolean {
  return notesOf(request).delivery === "async";
}

/** Drops the extra choice and field with which it takes free text, since awf always takes that. */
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
