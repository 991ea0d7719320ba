import type { Duration } from "@awf/core";
import type { Agent } from "./agent.ts";
import type { Participant } from "./participant.ts";

/** Either end of a route. */
export type RouteEnd = Agent | Participant;

/** The options of `wf.messages.allow`. Give `from` and `to`, or else `between`. */
export type RouteSpec = RouteTerms &
  (
    | {
        /** The end that may write first. */
        readonly from: RouteEnd;
        /** The end that may only reply. A reply may ask a question back. */
        readonly to: RouteEnd;
        readonly between?: undefined;
      }
    | {
        /** Two ends, either of which may write first. */
        readonly between: readonly [RouteEnd, RouteEnd];
        readonly from?: undefined;
        readonly to?: undefined;
      }
  );

/** A route's purpose and limits. */
export interface RouteTerms {
  /**
   * Tells the agents what the route is for, in one line of up to 200 characters. Agents read this
   * as an instruction, so never build it from untrusted text.
   */
  readonly purpose: string;
  /**
   * How many messages the route carries, replies included. The default and the maximum are 40. If
   * you leave this out in a workflow with events, the count restarts whenever a participant on the
   * route writes.
   */
  readonly maxMessages?: number;
  /** How long a question on the route stays open. Default: until it is answered. */
  readonly timeout?: Duration | false;
  /**
   * Lets the agent state an assumption when it asks the participant, and go on with that assumption
   * if nobody answers in time. `true` goes on at once. The agent must work in a `wf.worktree`.
   *
   * Work that cannot be undone waits until the assumption is confirmed. Any other answer makes awf
   * redo the work that rested on the assumption.
   *
   * @example
   * ```ts
   * await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: { after: "10m" } });
   * ```
   */
  readonly assume?:
    | boolean
    | {
        /** How long to wait for an answer before going on. */
        readonly after: Duration;
      };
}
