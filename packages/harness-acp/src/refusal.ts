import { HarnessError } from "@awf/harness";

/** A failure that is not retryable: the user has to change something. */
export function refusal(reason: string): HarnessError {
  return new HarnessError({ reason, retryable: false });
}
