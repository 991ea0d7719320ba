import { asNumber, asObject, type Usage } from "@awf/harness";
import type { Call } from "./connection.ts";

/** Reads token counts as codex reports them and as a session's memo keeps them. */
export function readTokens(value: unknown): Usage {
  const counts = asObject(value);
  return {
    inputTokens: asNumber(counts?.inputTokens) ?? 0,
    cachedInputTokens: asNumber(counts?.cachedInputTokens) ?? 0,
    outputTokens: asNumber(counts?.outputTokens) ?? 0,
  };
}

/** The thread's running totals, if the notification reports them. */
export function totalsOf({ method, params }: Call): Usage | undefined {
  const totals = asObject(asObject(params.tokenUsage)?.total);
  return method === "thread/tokenUsage/updated" && totals ? readTokens(totals) : undefined;
}
