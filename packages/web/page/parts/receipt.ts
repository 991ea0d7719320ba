import type { Hold, Receipt } from "@awf/client";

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
  if (status === "running" || waking?.outcome === "woken") return undefined;
  if (duplicate && !waking && !next) return undefined;
  const standing = waking?.outcome === "failed" ? `was not woken: ${waking.why}` : `is ${status}.`;
  return notReadYet(`The run ${standing}${next ? `\nTo go on: ${next.command}` : ""}`);
}
