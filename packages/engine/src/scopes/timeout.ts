import { parseDuration } from "@awf/core";
import type { Timeout } from "@awf/workflow";
import { misuse } from "../schemas/misuse.ts";

/** When `timeout`, starting at `now`, runs out. Throws on a value that is no timeout. */
export function deadlineOf(timeout: Timeout | undefined, now: number): number | undefined {
  if (timeout === undefined || timeout === false) return undefined;
  if (!(timeout instanceof Date)) return now + parseDuration(timeout, "The timeout");
  if (Number.isNaN(timeout.getTime())) throw misuse("The timeout is an invalid Date.");
  return timeout.getTime();
}
