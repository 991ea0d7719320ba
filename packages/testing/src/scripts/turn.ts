import type { AgentRefusalCode, Cause, Duration, Json, TurnKind } from "@awf/core";
import type { AgentSpec } from "@awf/workflow";
import type { Refused } from "./refusal.ts";

export interface SendOptions {
  /** Awaiting the promise ends the turn, as a real agent would, and the reply starts the next. */
  readonly awaitReply?: boolean;
  readonly timeout?: Duration;
  readonly options?: readonly string[];
  /** As `--assume`: what to go on with if nobody answers in time. It needs `awaitReply`. */
  readonly assume?: string;
}

export type SendResult =
  | { readonly kind: "sent" }
  /** Nobody has answered yet, so the agent goes on with its assumption. */
  | { readonly kind: "assumed" }
  /** `asks` is set when the reply asks something back, which the agent then owes a reply to. */
  | { readonly kind: "replied"; readonly text: string; readonly asks?: true }
  | { readonly kind: "failed"; readonly reason: string }
  | Refused<AgentRefusalCode>;

export type ToolResult =
  | { readonly kind: "returned"; readonly value?: Json }
  | { readonly kind: "failed"; readonly reason: string }
  | Refused<AgentRefusalCode>;

export interface ReceivedMessage {
  readonly id: string;
  readonly from: string;
  readonly text: string;
  /** Whether its sender waits for a reply. */
  readonly asks: boolean;
  readonly options: readonly string[];
}

/** Why an agent's result was sent back. */
export interface FailedCheck {
  /** Which try failed, from 1. */
  readonly try: number;
  /** `mustChange` was not met, so the check itself did not run. */
  readonly noChange: boolean;
  /** The end of the check's output, as the agent is shown it. */
  readonly output: string;
}

/** What an agent was given. */
export interface TurnRecord {
  readonly agent: string;
  /** The agent's folder, for a script that edits files as the agent would. */
  readonly cwd: string;
  /** From 1. A nudge shares its turn's number; turns that messages started are counted apart. */
  readonly n: number;
  readonly nudge: boolean;
  /** Present when the agent's last result was sent back. The turn keeps its `n` and its `prompt`. */
  readonly failedCheck?: FailedCheck;
  /** The workflow's prompt, without what awf adds. Empty when a message started the turn. */
  readonly prompt: string;
  readonly label?: string;
  readonly stage?: string;
  /** Those that came with the prompt, then those that came with each awaited reply. */
  readonly messages: readonly ReceivedMessage[];
  readonly cause?: Cause;
}

/** One prompt, word for word as a model would get it. */
export interface PromptRecord {
  readonly agent: string;
  /** The `n` of the turn that it belongs to. */
  readonly n: number;
  /**
   * `first` begins a turn, and `resumed` brings a reply. `nudge` asks for the missing result, and
   * `reminder` for a reply that is owed. `fix` follows a failed check, `sent-on` a hook's refusal,
   * and `recovery` a crash or a failure.
   */
  readonly kind: TurnKind;
  /** With all that awf adds, such as the instructions, the messages and how to hand back a result. */
  readonly text: string;
}

/** What the workflow gave `wf.agents.open`. */
export interface OpenedAgent extends AgentSpec {
  /** Absolute. */
  readonly cwd: string;
}

/** A turn, with the agent's `wfa` commands. */
export interface Turn extends TurnRecord {
  /**
   * Aborts when the turn is over, as at its timeout, a cancel or the end of the attempt.
   *
   * @example
   * answer((turn) => readFile("long.log", { encoding: "utf8", signal: turn.signal }));
   */
  readonly signal: AbortSignal;
  /** The agent's own question. Gives `null` when nobody answers. */
  ask(
    text: string,
    options?: readonly string[] | { readonly options?: readonly string[] },
  ): Promise<string | null>;
  tool(name: string, input?: Json): Promise<ToolResult>;
  send(peer: string, text: string, options?: SendOptions): Promise<SendResult>;
  reply(peer: string, text: string, options?: Omit<SendOptions, "options">): Promise<SendResult>;
}

export interface Message extends ReceivedMessage {
  /** Whether the script has seen this question once already, and returned without a reply. */
  readonly reminder: boolean;
  reply(text: string, options?: Omit<SendOptions, "options">): Promise<SendResult>;
  send(peer: string, text: string, options?: SendOptions): Promise<SendResult>;
}
