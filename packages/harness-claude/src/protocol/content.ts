import { asArray, asObject, asString, type JsonObject, type TurnEvent } from "@awf/harness";

type Progress = Extract<TurnEvent, { kind: "text" | "reasoning" | "tool" }>;

const SUMMARY_LENGTH = 200;
/** The input fields that say most about a tool call, best first. */
const TELLING_FIELDS = ["command", "file_path", "pattern", "url", "query", "description"];

/** What an `assistant` message says and does. Of a subagent, only what it does. */
export function contentEvents(message: JsonObject): Progress[] {
  const events = asArray(asObject(message.message)?.content).flatMap(
    (block) => blockEvent(asObject(block) ?? {}) ?? [],
  );
  return message.parent_tool_use_id ? events.filter(({ kind }) => kind === "tool") : events;
}

function blockEvent(block: JsonObject): Progress | undefined {
  if (block.type === "tool_use") {
    const name = asString(block.name) ?? "tool";
    return { kind: "tool", name, text: summary(asObject(block.input) ?? {}) };
  }
  const text = asString(block.type === "thinking" ? block.thinking : block.text);
  if (!text) return undefined;
  return { kind: block.type === "thinking" ? "reasoning" : "text", text };
}

function summary(input: JsonObject): string {
  const telling = TELLING_FIELDS.map((field) => asString(input[field])).find(Boolean);
  const line = (telling ?? JSON.stringify(input)).replace(/\s+/g, " ").trim();
  return line.length > SUMMARY_LENGTH ? `${line.slice(0, SUMMARY_LENGTH - 1)}…` : line;
}
