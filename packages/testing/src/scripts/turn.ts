import type { AgentRefusalCode, Cause, Duration, Json, TurnKind } from "@awf/core";
import type { AgentSpec } from "@awf/workflow";
import type { Refused } from "./refusal.ts";

/** The options of a script's `send` and `reply`. */
export interface SendOptions {
  /**
   * Asks for a reply, and resolves with it. Awaiting the promise ends the turn, as a real agent
   * would, and the reply starts the next turn. Default: `false`.
   */
  readonly awaitReply?: boolean;
  /** How long to wait for the reply. */
  readonly timeout?: Duration;
  /** The answers to suggest. */
  readonly options?: readonly string[];
  /** What to go on with if nobody answers in time, as `--assume`. Needs `awaitReply`. */
  readonly assume?: string;
}

/** What became of a script's `send` or `reply`. Test `kind` to tell which. */
export type SendResult =
  | {
      /** The message was sent, and no reply was asked for. */
      readonly kind: "sent";
    }
  | {
      /** Nobody has answered yet, so the agent goes on with its assumption. */
      readonly kind: "assumed";
    }
  | {
      /** The reply has come. */
      readonly kind: "replied";
      /** The reply. */
      readonly text: string;
      /** Present if the reply asks a question back, which the agent must now reply to. */
      readonly asks?: true;
    }
  | {
      /** The wait ended with no reply, as at a timeout. */
      readonly kind: "failed";
      /** Why no reply came. */
      readonly reason: string;
    }
  | Refused<AgentRefusalCode>;

/** What became of a script's call to one of the workflow's tools. Test `kind` to tell which. */
export type ToolResult =
  | {
      /** The tool's handler returned. */
      readonly kind: "returned";
      /** What the handler returned. */
      readonly value?: Json;
    }
  | {
      /** The tool's handler threw, or ran out of time. */
      readonly kind: "failed";
      /** The error's message. */
      readonly reason: string;
    }
  | Refused<AgentRefusalCode>;

/** A message that an agent or a participant was sent. */
export interface ReceivedMessage {
  /** The message's id. */
  readonly id: string;
  /** The sender's key. */
  readonly from: string;
  /** The message. */
  readonly text: string;
  /** Whether the sender waits for a reply. */
  readonly asks: boolean;
  /** The answers that the sender suggests, if any. */
  readonly options: readonly string[];
}

/** Why an agent's result was sent back. */
export interface FailedCheck {
  /** Which try failed, from 1. */
  readonly try: number;
  /** True if `mustChange` found no change, so that the check itself did not run. */
  readonly noChange: boolean;
  /** The end of the check's output, as the agent is shown it. */
  readonly output: string;
}

/** What an agent was given for one turn. */
export interface TurnRecord {
  /** The agent's full key in the run. */
  readonly agent: string;
  /** The agent's folder, for a script that edits files as the agent would. */
  readonly cwd: string;
  /**
   * The number of the agent's task, from 1. A reminder has the number of its task. Turns that a
   * message started are counted separately.
   */
  readonly n: number;
  /** True if this turn is awf's reminder to hand back a result. */
  readonly nudge: boolean;
  /** Present if the agent's last result failed its check. `n` and `prompt` are then unchanged. */
  readonly failedCheck?: FailedCheck;
  /** The workflow's prompt, without what awf adds. Empty when a message started the turn. */
  readonly prompt: string;
  /** The `label` that the workflow gave to `agent.run`. */
  readonly label?: string;
  /** The stage that the turn is in, if any. */
  readonly stage?: string;
  /** The messages that came with the prompt, and then those that came with each awaited reply. */
  readonly messages: readonly ReceivedMessage[];
  /** The message that started the turn. Absent if `agent.run` did. */
  readonly cause?: Cause;
}

/** One prompt, word for word as a model would get it. */
export interface PromptRecord {
  /** The agent's full key in the run. */
  readonly agent: string;
  /** The `n` of the turn that the prompt belongs to. */
  readonly n: number;
  /**
   * `first` begins a turn, and `resumed` brings a reply. `nudge` asks for the missing result, and
   * `reminder` for a reply that is owed. `fix` follows a failed check, `sent-on` a hook's refusal,
   * and `recovery` a crash or a failure.
   */
  readonly kind: TurnKind;
  /** The whole prompt, including awf's additions, such as how to hand back a result. */
  readonly text: string;
}

/** What the workflow gave `wf.agents.open`. */
export interface OpenedAgent extends AgentSpec {
  /** The absolute path of the agent's folder. */
  readonly cwd: string;
}

/** What a script receives: what the agent was given, and the agent's `wfa` commands. */
export interface Turn extends TurnRecord {
  /**
   * Aborts when the turn is over, as at its timeout, a cancel or the end of the attempt.
   *
   * @example
   * ```ts
   * answer((turn) => readFile("long.log", { encoding: "utf8", signal: turn.signal }));
   * ```
   */
  readonly signal: AbortSignal;
  /**
   * Asks a question of the agent's own, as `wfa ask` does. Resolves to `null` if nobody answers.
   */
  ask(
    text: string,
    options?:
      | readonly string[]
      | {
          /** The answers to suggest. */
          readonly options?: readonly string[];
        },
  ): Promise<string | null>;
  /** Calls one of the workflow's tools, as `wfa tool` does. */
  tool(name: string, input?: Json): Promise<ToolResult>;
  /** Sends a message to an agent or a participant, as `wfa send` does. */
  send(peer: string, text: string, options?: SendOptions): Promise<SendResult>;
  /** Answers the question that `peer` has asked, as `wfa reply` does. */
  reply(peer: string, text: string, options?: Omit<SendOptions, "options">): Promise<SendResult>;
}

/** The message that a script in `messages` receives. */
export interface Message extends ReceivedMessage {
  /** True if the script has already seen this question once, and returned without a reply. */
  readonly reminder: boolean;
  /** Answers the sender's question. */
  reply(text: string, options?: Omit<SendOptions, "options">): Promise<SendResult>;
  /** Sends a message to an agent or a participant, as `wfa send` does. */
  send(peer: string, text: string, options?: SendOptions): Promise<SendResult>;
}
