import { type Duration, parseDuration } from "@awf/core";
import type { AnySchema, Awaitable, InputOf } from "@awf/workflow";
import type { Message, Turn } from "./turn.ts";

/** By symbol, since a rehearsal file may import another copy of this package than the CLI's. */
const NO_ANSWER = Symbol.for("awf.testing.no-answer");

export interface Answer {
  /** Whether it is for a turn with a schema. */
  readonly typed: boolean;
  produce(turn: Turn): unknown;
}

export interface NoAnswer {
  readonly how: "silent" | "blocked" | "failed" | "limited" | "timed-out" | "hang";
  readonly reason: string;
  readonly details?: FailureDetails;
  readonly resets?: Duration | Date;
}

export interface FailureDetails {
  readonly retryable?: boolean;
  readonly retryAt?: number;
  readonly login?: string;
}

/** What an agent does with one `agent.run`. The same entry runs again for a nudge or a failed check. */
export type AgentScript = Answer | NoAnswer;

/** What an agent does with one message that started a turn. */
export type MessageScript = ((message: Message, turn: Turn) => unknown) | NoAnswer;

/** By key, or by a pattern with `*`: one entry for every time, or a list with one for each. */
export type ScriptsByKey<Script> = Readonly<Record<string, Script | readonly Script[]>>;

export interface Scripts {
  readonly agents?: ScriptsByKey<AgentScript>;
  readonly messages?: ScriptsByKey<MessageScript>;
}

type Produce<Value> = Value | ((turn: Turn) => Awaitable<Value | NoAnswer>);

/** Hands back `value`, through the workflow's own schema check. */
export function answer<const S extends AnySchema>(
  schema: S,
  value: NoInfer<Produce<InputOf<S>>>,
): Answer;
/** For a turn with no schema. */
export function answer(text: Produce<string>): Answer;
export function answer(...given: unknown[]): Answer {
  const value = given.at(-1);
  return {
    typed: given.length > 1,
    produce: (turn) => (typeof value === "function" ? value(turn) : value),
  };
}

export const noAnswer: {
  /** Ends the turn with no result, and the nudge too. */
  silent(): NoAnswer;
  blocked(reason?: string): NoAnswer;
  /** Not retryable unless `details` says so. */
  failed(reason?: string | FailureDetails, details?: FailureDetails): NoAnswer;
  /** A usage limit, which ends that long after the turn, or at that time. Left out, no reset is named. */
  limited(resets?: Duration | Date): NoAnswer;
  /** Gives the outcome `timed-out` at once, whether or not the turn has a timeout. */
  timedOut(reason?: string): NoAnswer;
  /** Works until something ends the turn: its timeout, its scope or `close`. */
  hang(): NoAnswer;
} = {
  silent: () => marked({ how: "silent", reason: "" }),
  blocked: (reason = "the script said so") => marked({ how: "blocked", reason }),
  failed: (reason = "the script said so", details) =>
    typeof reason === "string"
      ? marked({ how: "failed", reason, details })
      : noAnswer.failed(undefined, reason),
  limited(resets) {
    if (typeof resets === "string") parseDuration(resets, "The reset of noAnswer.limited");
    return marked({ how: "limited", reason: "the usage limit is reached", resets });
  },
  timedOut: (reason = "the script said so") => marked({ how: "timed-out", reason }),
  hang: () => marked({ how: "hang", reason: "" }),
};

export function isNoAnswer(value: unknown): value is NoAnswer {
  return typeof value === "object" && value !== null && NO_ANSWER in value;
}

function marked(entry: NoAnswer): NoAnswer {
  return Object.assign({ [NO_ANSWER]: true }, entry);
}
