// What the terminal and the web page say alike. The page bundles this file, so it may import
// nothing from Node.

import type { Receipt } from "./sending/messages.ts";

export { AWF, USER } from "@awf/core";
export { escapeControls, itemsAround, replierOf } from "@awf/core/internal";

/** The verb for each kind of activity in an agent's turn. */
export const ACTIVITY_VERBS = { text: "says", reasoning: "thinks", tool: "runs" } as const;

/**
 * Says why a run does not read the text that it has recorded. `undefined` if the run reads it, or
 * is held: a hold has its own words.
 */
export function whyUnread({
  status,
  waking,
}: Pick<Receipt, "status" | "waking">): string | undefined {
  if (status === "running" || waking?.outcome === "woken" || waking?.held) return undefined;
  return waking?.outcome === "failed"
    ? `The run was not woken: ${waking.why}`
    : `The run is ${status}.`;
}
