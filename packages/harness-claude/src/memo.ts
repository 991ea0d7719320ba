import { asNumber, asObject, asString, type Json } from "@awf/harness";
import type { Totals } from "./protocol/usage.ts";

/** The adapter's notes in a `SessionRef`. */
export interface Memo {
  /** Absent for a session that has had no prompt, and so is not on claude's disk yet. */
  readonly totals?: Totals;
  /** The id of an entry from the last completed turn. A copy of the session without it is stale. */
  readonly lastEntry?: string;
  /** Where the copy is kept. */
  readonly archive?: string;
}

export function writeMemo({ totals, lastEntry, archive }: Memo): Json {
  if (!totals) return { unprompted: true };
  return { ...totals, ...(lastEntry && { lastEntry }), ...(archive && { archive }) };
}

export function readMemo(memo: Json | undefined): Memo {
  const fields = asObject(memo) ?? {};
  if (fields.unprompted) return {};
  return {
    totals: { tokens: asNumber(fields.tokens) ?? 0, costUsd: asNumber(fields.costUsd) ?? 0 },
    lastEntry: asString(fields.lastEntry),
    archive: asString(fields.archive),
  };
}
