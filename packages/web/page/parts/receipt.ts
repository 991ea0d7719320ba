import type { Hold, Receipt } from "@awf/client";
import { whyUnread } from "@awf/client/internal/wording";

export function holdText({ code, why, next }: Hold): string {
  return `The run is held (${code}): ${why}\nTo go on: ${next}`;
}

export function notReadYet(why: string): string {
  return `Kept, but not read yet. ${why}`;
}

/** The warning for a text that was recorded, but that is not being read or cannot be answered. */
export function receiptNotice(receipt: Receipt): string | undefined {
  return [unreadNotice(receipt), receipt.warning].filter(Boolean).join("\n") || undefined;
}

function unreadNotice({ status, waking, next, duplicate }: Receipt): string | undefined {
  if (waking?.held) return notReadYet(holdText(waking.held));
  const why = whyUnread({ status, waking });
  if (why === undefined || (duplicate && !waking && !next)) return undefined;
  return notReadYet(`${why}${next ? `\nTo go on: ${next.command}` : ""}`);
}
