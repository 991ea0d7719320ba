import type { JsonObject } from "@awf/core";

/** The options of `wf.participants.connect`. */
export interface ParticipantSpec {
  /** The participant's name in the run. Agents send messages to this name. */
  readonly key: string;
  /** Data for whoever answers, such as the channel to post in. awf passes it on unread. */
  readonly labels?: JsonObject;
}

/**
 * A role outside the run, such as `lead`, that agents can report to and ask. Whoever answers for
 * the role is its holder: a person, a bot or another coding session.
 */
export interface Participant {
  /** The key that you gave to `wf.participants.connect`. */
  readonly key: string;
  /**
   * Writes to the participant's inbox from your code. A replay does not post the text again.
   *
   * @example
   * ```ts
   * await lead.post("The release is ready for review.");
   * ```
   */
  post(text: string): Promise<void>;
  /** Closes the participant's routes, and ends every question that it has yet to answer. */
  release(reason?: string): Promise<void>;
}
