import { asArray, asObject, asString, type JsonObject, type TurnEvent } from "@awf/harness";

type Progress = Extract<TurnEvent, { kind: "text" | "reasoning" | "tool" }>;

const SUMMARY_LENGTH = 200;
/** The input fields that say most about a tool call, best first. */
const TELLING_FIELDS = ["command", "file_path", "pattern", "url", "query", "description"];

/**
 * The events in an `assistant` message. For a subagent, only its tool calls and messages to the
 * user.
 */
export function contentEvents(message: JsonObject): Progress[] {
  const events = asArray(asObject(message.message)?.content).flatMap((block) =>
    blockEvents(asObject(block) ?? {}),
  );
  if (!message.parent_tool_use_id) return events;
  return events.filter((event) => event.kind === "tool" || event.toUser);
}

function blockEvents(block: JsonObject): Progress[] {
  if (block.type === "tool_use") {
    const name = asString(block.name) ?? "tool";
    const input = asObject(block.input) ?? {};
    const call: Progress = { kind: "tool", name, text: summary(input) };
    const text = wordsForUser(name, input);
    return text ? [call, { kind: "text", text, toUser: true }] : [call];
  }
  const text = asString(block.type === "thinking" ? block.thinking : block.text);
  if (!text) return [];
  return [{ kind: block.type === "thinking" ? "reasoning" : "text", text }];
}

/** Some tools carry words that claude would show only in its own interface, or on a phone. */
function wordsForUser(tool: string, input: JsonObject): string | undefined {
  switch (tool) {
    case "PushNotification":
    case "SendUserMessage":
      return asString(input.message);
    case "ExitPlanMode":
      return asString(input.plan);
    case "ReportFindings":
      return asArray(input.findings)
        .map((finding) => findingText(asObject(finding) ?? {}))
        .join("\n");
    default:
      return undefined;
  }
}

function findingText({ file, line, summary, failure_scenario }: JsonObject): string {
  const place = [file, line].filter(Boolean).join(":");
  return `${place}: ${[summary, failure_scenario].filter(Boolean).join(" ")}`;
}

function summary(input: JsonObject): string {
  const telling = TELLING_FIELDS.map((field) => asString(input[field])).find(Boolean);
  const line = (telling ?? JSON.stringify(input)).replace(/\s+/g, " ").trim();
  return line.length > SUMMARY_LENGTH ? `${line.slice(0, SUMMARY_LENGTH - 1)}…` : line;
}
