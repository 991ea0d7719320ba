import {
  asArray,
  asNumber,
  asObject,
  asString,
  type JsonObject,
  NO_USAGE,
  type TurnEvent,
  type Usage,
} from "@awf/harness";
import { QUESTION_TOOL } from "./extension.ts";

/** The model's message, when the event completes one. */
export function replyOf(event: JsonObject): JsonObject | undefined {
  const message = event.type === "message_end" ? asObject(event.message) : undefined;
  return message?.role === "assistant" ? message : undefined;
}

export function progressOf(
  event: JsonObject,
): Exclude<TurnEvent, { id: string } | { kind: "ending" }>[] {
  if (event.type === "tool_execution_start" && event.toolName !== QUESTION_TOOL) {
    const args = asObject(event.args) ?? {};
    const text = asString(args.command ?? args.pattern ?? args.path) ?? JSON.stringify(args);
    const name = String(event.toolName);
    return [{ kind: "tool", name, text: text.trim().replace(/\s*[\r\n]\s*/g, " ") }];
  }
  return asArray(replyOf(event)?.content).flatMap((part) => {
    const { text, thinking } = asObject(part) ?? {};
    const said = asString(text ?? thinking);
    return said ? { kind: text === undefined ? "reasoning" : "text", text: said } : [];
  });
}

export function isCompaction({ type, result }: JsonObject): boolean {
  return type === "compaction_end" && asObject(result) !== undefined;
}

/** What the event says was spent: on a message, a compaction, or keeping the prompt cache warm. */
export function usageOf(event: JsonObject): Usage {
  const usage = asObject(spenderOf(event)?.usage);
  if (!usage) return NO_USAGE;
  const count = (field: string) => asNumber(usage[field]) ?? 0;
  // pi reports a cost of 0 for a model whose prices it does not know.
  const costUsd = asNumber(asObject(usage.cost)?.total);
  return {
    inputTokens: count("input") + count("cacheRead") + count("cacheWrite"),
    cachedInputTokens: count("cacheRead"),
    outputTokens: count("output"),
    ...(costUsd ? { costUsd } : {}),
  };
}

function spenderOf({ type, message, result, entry }: JsonObject): JsonObject | undefined {
  if (type === "message_end") return asObject(message);
  if (type === "compaction_end") return asObject(result);
  return type === "entry_appended" ? asObject(entry) : undefined;
}
