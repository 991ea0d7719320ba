import type { Question } from "@awf/core";
import type { Awaitable } from "./awaitable.ts";
import type { Participant } from "./participant.ts";
import type { AnySchema, OutputOf } from "./schema.ts";

/**
 * Who answers a question: a participant, through the inbox, or a function of yours. If the function
 * returns `null` or `undefined`, or throws, the question counts as unanswered.
 */
export type Ask =
  | ((
      question: Question,
      context: {
        /** Aborts if the question ends before the function has answered. */
        readonly signal: AbortSignal;
      },
    ) => Awaitable<string | null | undefined>)
  | Participant;

/** The options of `wf.agents.human`. */
export interface HumanOptions {
  /** Who answers. Default: the person at the terminal, if there is one. */
  readonly ask?: Ask;
}

/** The type of `wf.agents.human`. */
export interface Human {
  /**
   * Asks a person one question for each field of an object schema, and resolves to the object.
   * Rejects with a `NobodyAnsweredError` if nobody answers.
   *
   * @example
   * ```ts
   * const { words } = await wf.agents.human("First:", { schema: z.object({ words: z.number() }) });
   * ```
   */
  <const S extends AnySchema>(
    prompt: string,
    options: HumanOptions & {
      /** An object schema. Each question is a field's description, or else its name. */
      readonly schema: S;
      /** Give `true` to get `null`, and no error, if nobody answers. Default: `false`. */
      readonly suppress?: false;
    },
  ): Promise<OutputOf<S>>;
  /**
   * Asks a person one question for each field of an object schema, and resolves to the object. With
   * `suppress: true`, resolves to `null` if nobody answers.
   */
  <const S extends AnySchema>(
    prompt: string,
    options: HumanOptions & {
      /** An object schema. Each question is a field's description, or else its name. */
      readonly schema: S;
      /** Give `true` to get `null`, and no error, if nobody answers. Default: `false`. */
      readonly suppress: boolean;
    },
  ): Promise<OutputOf<S> | null>;
  /**
   * Asks a person, and resolves to the line that they type. Rejects with a `NobodyAnsweredError` if
   * nobody answers, as in a run with no terminal.
   *
   * @example
   * ```ts
   * const version = await wf.agents.human("Which version is this release?");
   * ```
   */
  (
    prompt: string,
    options?: HumanOptions & {
      readonly schema?: undefined;
      /** Give `true` to get `null`, and no error, if nobody answers. Default: `false`. */
      readonly suppress?: false;
    },
  ): Promise<string>;
  /**
   * Asks a person, and resolves to the line that they type. With `suppress: true`, resolves to
   * `null` if nobody answers.
   *
   * @example
   * ```ts
   * const tone = (await wf.agents.human("Which tone?", { suppress: true })) ?? "friendly";
   * ```
   */
  (
    prompt: string,
    options: HumanOptions & {
      readonly schema?: undefined;
      /** Give `true` to get `null`, and no error, if nobody answers. Default: `false`. */
      readonly suppress: boolean;
    },
  ): Promise<string | null>;
}
