import { asNumber, asObject, type Json } from "@awf/harness";
import type { Totals } from "./protocol/usage.ts";

/** `totals` is absent for a session that has had no prompt, and so is not on claude's disk yet. */
export function writeMemo(totals: Totals | undefined): Json {
  return totals ?? { unprompted: true };
}

export function readMemo(memo: Json | undefined): Totals | undefined {
  const fields = asObject(memo) ?? {};
  if (fields.unprompted) return undefined;
  return { tokens: asNumber(fields.tokens) ?? 0, costUsd: asNumber(fields.costUsd) ?? 0 };
}
