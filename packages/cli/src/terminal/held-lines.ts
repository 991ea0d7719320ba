import type { Hold } from "@awf/core";
import { headline } from "./quoting.ts";

/** Why a run is held, and the command that resumes it. */
export function heldLines(ref: string, { code, why, next }: Hold): string[] {
  return [...headline(`! ${ref} is held (${code}): ${why}`), ...headline(`  next: ${next}`)];
}

/**
 * A hold that has ended. Its command is left out, because running it now may repeat finished work.
 */
export function pastHoldLines(ref: string, { code, why }: Hold): string[] {
  return headline(`· ${ref} was held (${code}): ${why}`);
}

export function queuedLine(ref: string): string {
  return `· ${ref} waits its turn, because maxRuns other runs are at work`;
}
