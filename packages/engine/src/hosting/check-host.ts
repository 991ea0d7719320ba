import type { Json } from "@awf/core";

export interface CheckRequest {
  /** Absolute. */
  readonly cwd: string;
  /** Absent when `mustChange` is all that is asked. */
  readonly command: string | undefined;
  readonly mustChange: boolean;
  /** The result that the agent handed back. */
  readonly value: Json;
  /** From 1, in this `agent.run`. */
  readonly try: number;
}

/** Gives what a check function would, or "no change". */
export type CheckStandIn = (request: CheckRequest) => Promise<unknown>;

/** Only a test or a rehearsal has one. */
export interface CheckHost {
  /** The script that judges this agent's results, in place of both `mustChange` and its check. */
  standInFor(agent: string): CheckStandIn | undefined;
}
