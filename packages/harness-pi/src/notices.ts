import { stripVTControlCharacters } from "node:util";
import { asObject, asString, type JsonObject } from "@awf/harness";
import { textOfContent } from "@awf/harness/internal";

/** What an extension, or pi itself, would have shown to a person at its terminal. */
export function noticeOf(event: JsonObject): string | undefined {
  return stripVTControlCharacters(wordsOf(event) ?? "").trim() || undefined;
}

function wordsOf(event: JsonObject): string | undefined {
  switch (event.type) {
    case "extension_ui_request":
      return event.method === "notify" ? asString(event.message) : undefined;
    case "extension_error":
      return `The extension ${event.extensionPath} failed: ${event.error}`;
    case "compaction_end":
      return asString(event.errorMessage);
    case "message_end": {
      const { role, display, content } = asObject(event.message) ?? {};
      return role === "custom" && display ? textOfContent(content) : undefined;
    }
    default:
      return undefined;
  }
}

/** Why a turn is blocked when no run followed its prompt. `notices` came after the prompt. */
export function swallowedReason(notices: readonly string[]): string {
  const what = "One of pi's extensions kept the prompt from the model";
  if (notices.length > 0) return `${what}: ${notices.join("\n")}`;
  return `${what}, and gave no reason. Look for one that handles the \`input\` event.`;
}
