import { messageOf, type Question } from "@awf/core";
import { pickOption } from "@awf/core/internal";
import type { Operator, OperatorQuestion } from "@awf/engine";
import type { Awaitable } from "@awf/workflow";
import type { RunningScripts } from "./scripts/running-scripts.ts";

/** The line that the person types. `null` or `undefined` means that nobody answers. */
type Typed = string | null | undefined;
/** Gives the answer to one question. */
type Responder = (question: Question) => Awaitable<Typed>;

/**
 * Plays the person at the terminal. Give one function for every question, or a list with one entry
 * for each question. The run must use the whole list.
 */
export type UserScript = Responder | readonly (Typed | Responder)[];

export class ScriptedUser implements Operator {
  readonly #script: UserScript;
  readonly #running: RunningScripts;
  readonly #onFault: (error: Error) => void;
  #asked = 0;

  constructor(script: UserScript, running: RunningScripts, onFault: (error: Error) => void) {
    this.#script = script;
    this.#running = running;
    this.#onFault = onFault;
  }

  async ask({ from, text, options }: OperatorQuestion): Promise<string | null> {
    const n = ++this.#asked;
    const running = this.#running.start();
    try {
      const script = this.#script;
      if (typeof script !== "function" && n > script.length) throw new Error("its list ran out");
      const entry = typeof script === "function" ? script : script[n - 1];
      const typed = typeof entry === "function" ? await entry({ text, options }) : entry;
      return typeof typed === "string" ? pickOption(typed, options) : null;
    } catch (cause) {
      const fault = `user, question ${n}, ${JSON.stringify(text)} from ${from}: ${messageOf(cause)}`;
      this.#onFault(new Error(fault, { cause }));
      return null;
    } finally {
      running.end();
    }
  }

  leftOver(): string[] {
    if (typeof this.#script === "function" || this.#asked >= this.#script.length) return [];
    return [
      `user, question ${this.#asked + 1}: it never came, though the list has an answer for it.`,
    ];
  }
}
