import type { Clock } from "@awf/core";
import type { Ledger } from "./ledger.ts";
import type { Activity } from "./scopes/activity.ts";
import type { Scope } from "./scopes/scope.ts";

/** What every mechanism of one attempt shares. */
export interface AttemptParts {
  readonly clock: Clock;
  readonly ledger: Ledger;
  readonly activity: Activity;
  /** Lasts the whole attempt, past the workflow's return. */
  readonly scope: Scope;
  /** Ends the attempt `failed`. */
  fail(error: unknown): void;
}
