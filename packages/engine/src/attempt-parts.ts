import type { Clock, Entry } from "@awf/core";
import type { Slots } from "./agents/slots.ts";
import type { Ledger } from "./ledger.ts";
import type { ActivityListener, Operator } from "./operator.ts";
import type { Replay } from "./replay/replay.ts";
import type { Activity } from "./scopes/activity.ts";
import type { Scope } from "./scopes/scope.ts";
import type { Suspension } from "./suspension.ts";

/** What every mechanism of one attempt shares. */
export interface AttemptParts {
  readonly clock: Clock;
  readonly ledger: Ledger;
  readonly replay: Replay;
  readonly suspension: Suspension;
  readonly slots: Slots;
  readonly activity: Activity;
  /** Lasts the whole attempt, past the workflow's return. */
  readonly scope: Scope;
  readonly operator?: Operator;
  readonly onActivity?: ActivityListener;
  /** The run's whole record, read afresh. */
  entries(): Promise<Entry[]>;
  /** The scope of the stage under way. */
  stageScope(): Scope | undefined;
  /** Ends the attempt `failed`. */
  fail(error: unknown): void;
}
