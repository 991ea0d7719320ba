import type { InboxItem } from "@awf/core";
import { isRequestId } from "@awf/core/internal";
import { assumedLines, assumptionEndLines } from "./assumption-lines.ts";
import { heldLines, pastHoldLines } from "./held-lines.ts";
import { answerLine, confirmLines, questionBody } from "./message-lines.ts";
import { headline, quoted } from "./quoting.ts";
import { requestHint } from "./request-lines.ts";

export interface InboxContext {
  /** Whether the item is a question or a request that can still be answered, or a hold that still stands. */
  readonly open: boolean;
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
}

const ARROWS = { both: "↔", "to-participant": "→", "from-participant": "←" };

export function inboxLines(item: InboxItem, { open, place }: InboxContext): string[] {
  const head = (mark: string, text: string) => headline(`${mark} ${item.ref} ${text}`);
  switch (item.kind) {
    case "route": {
      const route = `route ${item.agent} ${ARROWS[item.direction]} ${item.participant}`;
      return head("·", `${route} ${item.state}: ${item.reason ?? item.purpose}`);
    }
    case "message":
      return [
        ...head(
          "●",
          `${item.from}${item.author ? ` (${item.author})` : ""} ${item.asks ? "asks" : "tells"} ${item.to} (${item.id}):`,
        ),
        ...questionBody(item.text, item.options),
        ...(open && item.until ? [`  closes: ${item.until}`] : []),
        ...(open
          ? [...confirmLines(item.ref, item, place), answerLine(item.ref, item, place)]
          : []),
      ];
    case "request":
      return [
        ...head(
          "●",
          `waits for a reply from ${item.participant} (${item.id})${item.text === undefined ? "" : ":"}`,
        ),
        ...(item.text === undefined ? [] : quoted(item.text)),
        ...(open && item.until ? [`  until: ${item.until}`] : []),
        ...(open ? [requestHint(item.ref, item, place)] : []),
      ];
    case "answered":
      return [
        ...head("✓", `${item.author ?? item.participant} answered ${item.id} (via ${item.via}):`),
        ...quoted(item.answer),
      ];
    case "expired":
      return head(
        "!",
        `${isRequestId(item.id) ? "request" : "question"} ${item.id} closed unanswered: ${item.reason}`,
      );
    case "assumed":
      return assumedLines(`${item.ref} ${item.from}`, item.id, item.assume);
    case "assumption-ended":
      return assumptionEndLines(`${item.ref} assumption ${item.id}`, item.outcome, item.savedAt);
    case "undelivered":
      return [
        ...head("!", `message ${item.id} did not reach ${item.to}: ${item.reason}`),
        ...quoted(item.text),
      ];
    case "post":
      return [...head("●", `posts to ${item.participant} (${item.id}):`), ...quoted(item.text)];
    case "held":
      return (open ? heldLines : pastHoldLines)(item.ref, item);
    case "ended":
      if (item.outcome === "parked")
        return head("·", `parked (attempt ${item.attempt})${item.label ? `: ${item.label}` : ""}`);
      return head(
        item.outcome === "completed" ? "✓" : "✗",
        `${item.outcome} (attempt ${item.attempt})`,
      );
  }
}
