export type AgentRefusalCode =
  | "no-operation"
  | "no-result"
  | "invalid-result"
  | "owes-reply"
  | "unread-reply"
  | "no-route"
  | "peer-stopped"
  | "closed"
  | "too-large"
  | "awaiting"
  | "unsupported"
  | "cycle"
  | "limit"
  | "inbox-full"
  | "none-owed"
  | "unknown-tool"
  | "invalid-input"
  | "tool-busy"
  | "tool-running"
  | "unconfirmed"
  | "expired";

export type HolderRefusalCode =
  | "usage"
  | "no-run"
  | "ambiguous"
  | "no-participant"
  | "unknown-agent"
  | "expired"
  | "no-route"
  | "peer-stopped"
  | "closed"
  | "ended"
  | "empty"
  | "too-large"
  | "limit"
  | "inbox-full"
  | "cursor"
  | "event"
  | "unreachable"
  | "unsupported-version"
  | "internal-error";

export type AttemptRefusalCode =
  /** The run id is in use. */
  | "taken"
  /** The run already has an event with this id. */
  | "duplicate"
  /** The attempt has ended, or a later one has started. */
  | "superseded"
  /** The workflow's code asked for something that the rules forbid. */
  | "misuse"
  /** The state has changed since the engine read it. The engine should read it again. */
  | "not-yet";

export interface Refusal {
  readonly code: AgentRefusalCode | HolderRefusalCode | AttemptRefusalCode;
  /** The cause, and what to do next. */
  readonly error: string;
  /** With `ambiguous`: what could have been meant. */
  readonly choices?: readonly string[];
}

export function refuse(code: Refusal["code"], error: string): Refusal {
  return { code, error };
}
