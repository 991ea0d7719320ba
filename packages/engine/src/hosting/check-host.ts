import type { Json } from "@awf/core";

export interface CheckRequest {
  /** An absolute path. */
  readonly cwd: string;
  /** Absent when `mustChange` is all that is asked. */
  readonly command: string | undefined;
  readonly mustChange: boolean;
  /** The result that the agent handed back. */
  readonly value: Json;
  /** Which try this is in the `agent.run`, counting from 1. */
  readonly try: number;
}

/** Returns what a check function would, or "no change". */
export type CheckStandIn = (request: CheckRequest) => Promise<unknown>;

/** Replaces checks with scripts, in a test or a rehearsal. */
export interface CheckHost {
  /** The script that judges this agent's results, in place of both `mustChange` and its check. */
  standInFor(agent: string): CheckStandIn | undefined;
}
