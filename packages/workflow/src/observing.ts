import type { Question } from "@awf/core";
import type { Agent } from "./agent.ts";
import type { Awaitable } from "./context.ts";

/** `begins` has the prompt as its text, `result` the JSON handed back, and `failed` the reason. */
export type AgentEvent =
  | {
      readonly kind: "begins" | "text" | "reasoning" | "result" | "failed" | "ends";
      readonly text: string;
    }
  | { readonly kind: "tool"; readonly name: string; readonly text: string }
  | ({ readonly kind: "asks" } & Question);

/** `session` is `null` on `asks`, and when no session could be opened. */
export type Watcher = (
  agent: Agent,
  session: { readonly id: string } | null,
  event: AgentEvent,
) => unknown;

export const Moment = {
  /** Before an operation's first turn. A refusal skips it; `adds` extends the prompt. */
  USER_PROMPT_SUBMIT: "user-prompt-submit",
  /** The harness asks whether a tool may run. A refusal denies it. */
  PERMISSION_REQUEST: "permission-request",
  /** The agent has stopped to ask. A verdict does nothing. */
  NOTIFICATION: "notification",
  /** The agent has ended its turn. A refusal sends it on, with `because` as its prompt. */
  STOP: "stop",
} as const;

export type Moment = (typeof Moment)[keyof typeof Moment];

export interface Occasion {
  readonly agent: Agent;
  /** The prompt, the call, the question or the agent's last words, as the moment has it. */
  readonly said: string;
}

export interface Verdict {
  readonly refused?: boolean;
  readonly because?: string;
  readonly adds?: string;
}

export type Hook =
  ((occasion: Occasion) => Awaitable<Verdict | undefined>) | ((occasion: Occasion) => void);
