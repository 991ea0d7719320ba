import { parseDuration } from "@awf/core";
import type { Failure } from "@awf/harness";
import type { Retry } from "@awf/workflow";
import { checkOptions, misuse } from "../schemas/misuse.ts";

export interface RetryPolicy {
  readonly tries: number;
  readonly withinMs: number;
}

/** Failures in a row. */
export interface Streak {
  readonly count: number;
  readonly since: number;
}

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 15 * 60_000;

export function retryPolicyOf(retry: Retry | false = {}): RetryPolicy {
  if (retry === false) return { tries: 1, withinMs: 0 };
  checkOptions("`retry`", retry, ["tries", "within"]);
  const { tries = retry.within === undefined ? 3 : Infinity, within = "5m" } = retry;
  if (!(tries >= 1 && Math.floor(tries) === tries)) {
    throw misuse(`\`retry.tries\` is a whole number from 1, not ${tries}.`);
  }
  return { tries, withinMs: parseDuration(within, "`retry.within`") };
}

/** When to try again, if at all. `streak` includes this failure. */
export function retryTime(
  policy: RetryPolicy,
  streak: Streak,
  failure: Failure,
  now: number,
): number | undefined {
  if (!failure.retryable || streak.count >= policy.tries) return undefined;
  const last = streak.since + policy.withinMs;
  const backoff = now + Math.min(FIRST_PAUSE_MS * 4 ** (streak.count - 1), LONGEST_PAUSE_MS);
  const time =
    failure.retryAt !== undefined && failure.retryAt > now
      ? failure.retryAt
      : Math.min(backoff, last);
  return time > now && time <= last ? time : undefined;
}
