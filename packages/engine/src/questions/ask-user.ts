import { AWF, messageOf, type OwnQuestion, type OwnQuestionEnd } from "@awf/core";
import type { Ask, Participant } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { unlessAborted } from "../scopes/signals.ts";
import type { Operator } from "./operator.ts";

export type AskFunction = Exclude<Ask, Participant>;

export interface Answered {
  readonly id: string;
  /** `null` when nobody answered, or the question ended first. */
  readonly answer: string | null;
}

interface UserQuestionsDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly operator?: Operator;
}

/** Questions that go to an `ask` function or to the operator, and not to a participant. */
export class UserQuestions {
  readonly #deps: UserQuestionsDeps;

  constructor(deps: UserQuestionsDeps) {
    this.#deps = deps;
  }

  check(ask: Ask | null | undefined): Ask | undefined {
    if (ask === undefined || ask === null) return undefined;
    if (typeof ask === "function" || this.#deps.writer.state.participants.has(ask.key)) return ask;
    throw misuse("`ask` is a function, or a participant that wf.participants.connect gave you.");
  }

  /**
   * Puts a question to `ask`, or else to the operator, and records how the question ended. Whatever
   * `alsoRecord` submits synchronously is written in the same transaction.
   */
  async ask(
    question: Omit<OwnQuestion, "id">,
    ask: AskFunction | undefined,
    signal: AbortSignal,
    alsoRecord?: (answer: string | null) => Promise<unknown> | undefined,
  ): Promise<Answered> {
    const { writer, operator, activity, runScope } = this.#deps;
    const { from, text, options } = question;
    const { id } = await writer.append({ type: "ask", ...question }, "asked");

    const put = async (): Promise<unknown> => {
      if (signal.aborted) return null;
      if (!ask)
        return activity.during(from === AWF ? "prompt" : "turn", () =>
          unlessAborted(
            signal,
            Promise.resolve(operator?.ask({ id, from, text, options }, signal)),
          ),
        );
      return activity.during("effect", () =>
        unlessAborted(
          signal,
          (async () => runScope.aside(() => ask({ text, options }, { signal })))(),
        ),
      );
    };
    const given = await put().catch((error) => {
      writer.submitInBackground({
        type: "log",
        message: `The \`ask\` of ${from} threw: ${messageOf(error)}`,
      });
    });

    const answer = given === undefined || given === null ? null : String(given);
    const end: OwnQuestionEnd =
      answer !== null
        ? { kind: "answered", text: answer }
        : { kind: signal.aborted ? "withdrawn" : "nobody" };
    // An attempt that is ending withdraws its own questions by itself.
    const ending = !runScope.end && writer.submitOrThrow({ type: "end-ask", id, end });
    await Promise.all([ending, alsoRecord?.(answer)]);
    return { id, answer };
  }
}
