import { type Duration, parseDuration } from "@awf/core";
import type { AnySchema, Awaitable, InputOf } from "@awf/workflow";
import type { Message, Turn } from "./turn.ts";

/**
 * A symbol marks these, since a rehearsal file may import another copy of this package than the
 * CLI's.
 */
const NO_ANSWER = Symbol.for("awf.testing.no-answer");

/** A script that hands back a result. Make one with `answer`. */
export interface Answer {
  /** Whether the script is for a task with a schema. */
  readonly typed: boolean;
  /** Gives the result for one turn. */
  produce(turn: Turn): unknown;
}

/** A script that hands back no result. Make one with `noAnswer`. */
export interface NoAnswer {
  /** How the turn ends. */
  readonly how: "silent" | "blocked" | "failed" | "limited" | "timed-out" | "hang";
  /** The outcome's `reason`. */
  readonly reason: string;
  /** More about a `failed` turn. */
  readonly details?: FailureDetails;
  /** When the usage limit of a `limited` turn resets. */
  readonly resets?: Duration | Date;
}

/** The details that `noAnswer.failed` gives to the outcome. */
export interface FailureDetails {
  /** Marks the failure as temporary, so that awf tries the turn again. Default: `false`. */
  readonly retryable?: boolean;
  /** When to try again, in milliseconds since the epoch. */
  readonly retryAt?: number;
  /** Plays a missing login. Give the command that would log in. */
  readonly login?: string;
}

/**
 * Plays one `agent.run`. When awf reminds the agent to hand back a result, or its check fails, the
 * same script runs again.
 */
export type AgentScript = Answer | NoAnswer;

/** Plays an agent that receives a message, usually by calling `message.reply`. */
export type MessageScript = ((message: Message, turn: Turn) => unknown) | NoAnswer;

/**
 * Scripts by name, or by a pattern such as `"verifier-*"`. An exact name wins, and then the longest
 * pattern. A single script serves every call. A list has one script for each call, and the run must
 * use them all.
 */
export type ScriptsByKey<Script> = Readonly<Record<string, Script | readonly Script[]>>;

/** The scripts that play agents, in a test or a rehearsal. */
export interface Scripts {
  /**
   * The script for each `agent.run`, by the agent's key or a pattern such as `"verifier-*"`. A
   * single script serves every task. A list has one for each task, and the run must use them all.
   *
   * @example
   * ```ts
   * await testWorkflow(flow, { agents: { dev: [noAnswer.failed("crashed"), answer("Done.")] } });
   * ```
   */
  readonly agents?: ScriptsByKey<AgentScript>;
  /**
   * The script for each message that an agent receives, by the agent's key or a pattern.
   *
   * @example
   * ```ts
   * await testWorkflow(flow, { agents, messages: { architect: (asked) => asked.reply("Yes.") } });
   * ```
   */
  readonly messages?: ScriptsByKey<MessageScript>;
}

/** A result, or a function of the turn that gives a result or a `noAnswer`. */
type Produce<Value> = Value | ((turn: Turn) => Awaitable<Value | NoAnswer>);

/**
 * Makes a script that hands back `value`, for a task with a schema. `schema` gives `value` its
 * type. The test rejects if the workflow's own schema refuses the value.
 *
 * In place of a value, you may give a function of the turn, which returns the value or a
 * `noAnswer`.
 *
 * @example
 * ```ts
 * const reviewer = answer(z.object({ approved: z.boolean() }), (turn) => ({ approved: turn.n > 1 }));
 * ```
 */
export function answer<const S extends AnySchema>(
  schema: S,
  value: NoInfer<Produce<InputOf<S>>>,
): Answer;
/**
 * Makes a script that hands back text, for a task with no schema. In place of the text, you may
 * give a function of the turn, which returns the text or a `noAnswer`.
 *
 * @example
 * ```ts
 * const dev = answer(async (turn) => {
 *   const sent = await turn.send("lead", "Which database?", { awaitReply: true });
 *   return sent.kind === "replied" ? `Used ${sent.text}.` : "Guessed.";
 * });
 * ```
 */
export function answer(text: Produce<string>): Answer;
export function answer(...given: unknown[]): Answer {
  const value = given.at(-1);
  return {
    typed: given.length > 1,
    produce: (turn) => (typeof value === "function" ? value(turn) : value),
  };
}

/**
 * Makes scripts in which the agent hands back no result.
 *
 * @example
 * ```ts
 * await testWorkflow(flow, { agents: { dev: noAnswer.timedOut() } });
 * ```
 */
export const noAnswer: {
  /** Ends the turn with no result, and ignores awf's reminder. The outcome is `unanswered`. */
  silent(): NoAnswer;
  /** Gives the outcome `blocked`. */
  blocked(reason?: string): NoAnswer;
  /**
   * Gives the outcome `failed`. awf tries the turn again only if `details` has `retryable: true`.
   */
  failed(reason?: string | FailureDetails, details?: FailureDetails): NoAnswer;
  /**
   * Meets a usage limit, which resets after the duration `resets`, or at that date. By default, the
   * limit names no reset time.
   */
  limited(resets?: Duration | Date): NoAnswer;
  /** Gives the outcome `timed-out` at once, whether or not the turn has a timeout. */
  timedOut(reason?: string): NoAnswer;
  /** Works until something ends the turn, such as its timeout or `agent.close`. */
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

/** Throws unless `answer` made the script. A file of scripts may not have been type-checked. */
export function checkAnswer(script: Answer | undefined): void {
  if (typeof script?.produce !== "function")
    throw new Error("its script must be answer(…) or noAnswer.…(), or a list of those.");
}

function marked(entry: NoAnswer): NoAnswer {
  return Object.assign({ [NO_ANSWER]: true }, entry);
}
