import type { Question } from "@awf/core";

/** Something that an agent said or did, as a watcher sees it. */
export type AgentEvent =
  | {
      /** What happened. */
      readonly kind: "begins" | "text" | "reasoning" | "result" | "failed" | "ends";
      /**
       * The prompt for `begins`, the agent's words for `text` and `reasoning`, the JSON that was
       * handed back for `result`, and the reason for `failed`.
       */
      readonly text: string;
    }
  | {
      /** The agent used a tool. */
      readonly kind: "tool";
      /** The tool's name. */
      readonly name: string;
      /** Describes the call. */
      readonly text: string;
    }
  | ({
      /** The agent asks a question of its own. */
      readonly kind: "asks";
    } & Question);

/** The moments at which `agent.hooks.on` can call a hook. */
export const Moment = {
  /**
   * Before an operation's first turn. `refused` ends it as `blocked`, and `adds` extends the
   * prompt.
   */
  USER_PROMPT_SUBMIT: "user-prompt-submit",
  /** The harness asks whether a tool may run. `refused` denies the call. */
  PERMISSION_REQUEST: "permission-request",
  /** The agent asks a question. A verdict has no effect. */
  NOTIFICATION: "notification",
  /**
   * The agent has ended its turn. `refused` sends the agent back to work, at most five times, with
   * `because` as its prompt.
   */
  STOP: "stop",
} as const;

/** One of the moments at which `agent.hooks.on` can call a hook. */
export type Moment = (typeof Moment)[keyof typeof Moment];

/** What a hook may return. Each {@link Moment} says what effect it has. */
export interface Verdict {
  /** Refuses the prompt, the permission or the end of the turn. */
  readonly refused?: boolean;
  /** The reason for refusing. */
  readonly because?: string;
  /** Text to add to the prompt, at `USER_PROMPT_SUBMIT`. */
  readonly adds?: string;
}
