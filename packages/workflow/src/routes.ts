import type { Duration, JsonObject } from "@awf/core";
import type { Agent } from "./agent.ts";

export interface ParticipantSpec {
  /** The name that agents send to. */
  readonly key: string;
  /** For the holder, such as the channel to post in. awf passes them on unread. */
  readonly labels?: JsonObject;
}

/** Someone outside the run. Whoever answers for them is their holder. */
export interface Participant {
  readonly key: string;
  /** Writes to its holder. Recorded, so a later attempt does not post it again. */
  post(text: string): Promise<void>;
  /** Closes its routes, and ends every question still open to it. */
  release(reason?: string): Promise<void>;
}

export type RouteEnd = Agent | Participant;

export type RouteSpec = RouteTerms &
  (
    | { readonly from: RouteEnd; readonly to: RouteEnd; readonly between?: undefined }
    | {
        readonly between: readonly [RouteEnd, RouteEnd];
        readonly from?: undefined;
        readonly to?: undefined;
      }
  );

export interface RouteTerms {
  /** One line of up to 200 characters. Agents trust it, so never build it from outside input. */
  readonly purpose: string;
  /**
   * Replies included. The default and the ceiling is 40. Left out, in a run with events, the count
   * starts again whenever a participant on the route writes.
   */
  readonly maxMessages?: number;
  /** How long a question on it stays open. Without one, until it is answered. */
  readonly timeout?: Duration | false;
  /**
   * Lets the agent say what it assumes when it asks the participant, and go on with that if nobody
   * has answered `after` so long. `true` has no delay. Whatever cannot be undone waits until the
   * assumption is confirmed, and any other answer has the work done again. The agent must work in a
   * `wf.worktree`.
   *
   * @example
   * await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: { after: "10m" } });
   */
  readonly assume?: boolean | { readonly after: Duration };
}
