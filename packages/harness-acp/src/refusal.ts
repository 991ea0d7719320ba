import { HarnessError } from "@awf/harness";

/** A failure that only a change by the user gets past. */
export function refusal(reason: string): HarnessError {
  return new HarnessError({ reason, retryable: false });
}
