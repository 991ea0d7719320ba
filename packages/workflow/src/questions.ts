import type { Question } from "@awf/core";
import type { Awaitable } from "./context.ts";
import type { Participant } from "./routes.ts";
import type { AnySchema, OutputOf } from "./schema.ts";

const MARK = Symbol.for("awf.nobody-answered");

/**
 * Who answers an own question. From a function, nothing, `null` or a throw mean that nobody did;
 * `signal` aborts when the question ends some other way.
 */
export type Ask =
  | ((
      question: Question,
      context: { readonly signal: AbortSignal },
    ) => Awaitable<string | null | undefined>)
  | Participant;

export interface HumanOptions {
  /** Left out, the person at the prompt answers, if there is one. */
  readonly ask?: Ask;
}

/** Asks the person: for a line, or with an object's schema for a value, one question a field. */
export interface Human {
  <const S extends AnySchema>(
    prompt: string,
    options: HumanOptions & { readonly schema: S; readonly suppress?: false },
  ): Promise<OutputOf<S>>;
  <const S extends AnySchema>(
    prompt: string,
    options: HumanOptions & { readonly schema: S; readonly suppress: boolean },
  ): Promise<OutputOf<S> | null>;
  (
    prompt: string,
    options?: HumanOptions & { readonly schema?: undefined; readonly suppress?: false },
  ): Promise<string>;
  (
    prompt: string,
    options: HumanOptions & { readonly schema?: undefined; readonly suppress: boolean },
  ): Promise<string | null>;
}

/** What `wf.agents.human` rejects with, unless it has `suppress: true`. */
export class NobodyAnsweredError extends Error {
  override readonly name: string = "NobodyAnsweredError";

  constructor(message: string) {
    super(message);
    Object.defineProperty(this, MARK, { value: true });
  }

  /** `instanceof` holds across duplicate installs. */
  static override [Symbol.hasInstance](error: unknown): boolean {
    return typeof error === "object" && error !== null && MARK in error;
  }
}
