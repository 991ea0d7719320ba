import type { Ending } from "@awf/core";
import { headline } from "./quoting.ts";

export function endingLines(ref: string, ending: Ending): string[] {
  if (ending.outcome === "completed") return [`✓ ${ref} completed`];
  const stage = ending.stage === undefined ? "" : ` in stage ${ending.stage}`;
  if (ending.outcome === "parked") return headline(`● ${ref} parked${stage}, ${ending.reason}`);
  return headline(`✗ ${ref} ${ending.outcome}${stage}: ${ending.reason}`);
}
