import {
  asArray,
  asNumber,
  asObject,
  asString,
  type JsonObject,
  type TurnEvent,
  type Usage,
} from "@awf/harness";

/** Turns one turn's messages into events. Thinking arrives in pieces, and is emitted whole. */
export function eventReader(): (message: JsonObject) => TurnEvent[] {
  let thought = "";
  return (message) => {
    if (message.type === "thinking" && message.subtype === "delta") {
      thought += asString(message.text) ?? "";
      return [];
    }
    const events = eventsOf(message);
    const endsThought = events.length > 0 || ["thinking", "result"].includes(`${message.type}`);
    if (thought === "" || !endsThought) return events;
    events.unshift({ kind: "reasoning", text: thought });
    thought = "";
    return events;
  };
}

/** Older builds report no tokens, and none reports a cost. Cached tokens are counted apart. */
export function usageOf(result: JsonObject): Usage {
  const count = (name: string) => asNumber(asObject(result.usage)?.[name]) ?? 0;
  return {
    inputTokens: count("inputTokens") + count("cacheReadTokens") + count("cacheWriteTokens"),
    cachedInputTokens: count("cacheReadTokens"),
    outputTokens: count("outputTokens"),
  };
}

function eventsOf(message: JsonObject): TurnEvent[] {
  if (message.type === "tool_call" && message.subtype === "started") {
    return [toolEvent(asObject(message.tool_call) ?? {})];
  }
  if (message.type !== "assistant") return [];
  return asArray(asObject(message.message)?.content).flatMap((part) => {
    const text = asString(asObject(part)?.text);
    return text ? [{ kind: "text", text }] : [];
  });
}

/** A call is `{ shellToolCall: { args } }` and the like, or `{ function: { name, arguments } }`. */
function toolEvent(call: JsonObject): TurnEvent {
  const key = Object.keys(call).find((name) => name.endsWith("ToolCall"));
  if (key === undefined) {
    const named = asObject(call.function);
    const text = asString(named?.arguments) ?? "";
    return { kind: "tool", name: asString(named?.name) ?? "tool", text };
  }
  const args = asObject(asObject(call[key])?.args) ?? {};
  const text = asString(args.command ?? args.pattern ?? args.path) ?? JSON.stringify(args);
  return { kind: "tool", name: key.replace(/ToolCall$/, ""), text };
}
