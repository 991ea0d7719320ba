import {
  asArray,
  asObject,
  asString,
  type Failure,
  type JsonObject,
  type TurnEnding,
  type TurnEvent,
} from "@awf/harness";
import type { Call } from "./connection.ts";
import { turnFailure } from "./failures.ts";

type Progress = Extract<TurnEvent, { kind: "text" | "reasoning" | "tool" }>;

/** What a notification shows of the turn's progress. A tool is shown as soon as it starts. */
export function progressOf({ method, params }: Call): TurnEvent | undefined {
  const item = asObject(params.item) ?? {};
  if (method === "item/started") return toolOf(item);
  if (method !== "item/completed") return undefined;
  // A message that holds questions only repeats them, and they have their own event.
  if (asArray(item.questions).length > 0) return undefined;
  if (item.type === "agentMessage" && item.delivery === "async") return toUser(asString(item.text));
  if (item.type === "agentMessage" || item.type === "plan")
    return said("text", asString(item.text));
  if (item.type === "reasoning") return said("reasoning", asArray(item.summary).join("\n"));
  // A search starts before its query is known.
  if (item.type === "webSearch") return tool("web_search", item.query);
  return undefined;
}

/** Whether the notification says that an item of this type has started, or has completed. */
export function isItem(
  { method, params }: Call,
  when: "started" | "completed",
  type: string,
): boolean {
  return method === `item/${when}` && asObject(params.item)?.type === type;
}

export function endingOf({ method, params }: Call, now: number): TurnEnding | undefined {
  if (method !== "turn/completed") return undefined;
  const { status, error } = asObject(params.turn) ?? {};
  if (status === "completed" || status === "interrupted") return { kind: status };
  return { kind: "failed", ...turnFailure(error, now) };
}

/** codex retries a refused login like any other error, though only a person can fix it. */
export function hopelessRetryOf({ method, params }: Call, now: number): Failure | undefined {
  if (method !== "error" || params.willRetry !== true) return undefined;
  const failure = turnFailure(params.error, now);
  return (failure.login ?? failure.missingVariable) ? failure : undefined;
}

/** `command` is wrapped in the shell's invocation. A single action holds the command as written. */
function commandOf({ command, commandActions }: JsonObject): string | undefined {
  const [action, ...others] = asArray(commandActions).map(asObject);
  return asString(others.length === 0 && action?.type === "unknown" ? action.command : command);
}

function toolOf(item: JsonObject): TurnEvent | undefined {
  switch (item.type) {
    case "commandExecution":
      return tool("shell", commandOf(item));
    case "fileChange": {
      const paths = asArray(item.changes).map((change) => asObject(change)?.path);
      return tool("apply_patch", paths.join(", "));
    }
    case "mcpToolCall":
      return tool(`${item.server}.${item.tool}`, JSON.stringify(item.arguments));
    case "collabAgentToolCall":
      return tool(String(item.tool), item.prompt);
    case "subAgentActivity":
      return item.kind === "started" ? tool("spawn_agent", item.agentPath) : undefined;
    case "sleep":
      return tool("sleep", `${item.durationMs} ms`);
    case "imageView":
      return tool("view_image", item.path);
    default:
      return undefined;
  }
}

export function tool(name: string, text: unknown): Progress {
  const lines = (asString(text) ?? "").split(/[\r\n]+/).map((line) => line.trim());
  return { kind: "tool", name, text: lines.join(" ").trim() };
}

/** What the model sent with `send_message_to_user_async`. */
export function toUser(text: string | undefined): Progress | undefined {
  return text ? { kind: "text", text, toUser: true } : undefined;
}

export function said(kind: "text" | "reasoning", text: string | undefined): Progress | undefined {
  return text ? { kind, text } : undefined;
}
