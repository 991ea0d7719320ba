import { messageOf, type OwnQuestion, type OwnQuestionEnd } from "@awf/core";
import type { Ask, Participant } from "@awf/workflow";
import type { AttemptParts } from "../attempt-parts.ts";
import { misuse } from "../misuse.ts";
import { unlessAborted } from "../scopes/signals.ts";

export type AskFunction = Exclude<Ask, Participant>;

export interface Answered {
  readonly id: string;
  /** `null` when nobody answered, or the question ended first. */
  readonly answer: string | null;
}

export function checkAsk({ ledger }: AttemptParts, ask: Ask | null | undefined): Ask | undefined {
  if (ask === undefined || ask === null) return undefined;
  if (typeof ask === "function" || ledger.state.participants.has(ask.key)) return ask;
  throw misuse("`ask` is a function, or a participant that wf.participants.connect gave you.");
}

/** Puts a question to `ask`, or else to the person at the prompt, and records how it ended. */
export async function askUser(
  parts: AttemptParts,
  question: Omit<OwnQuestion, "id">,
  ask: AskFunction | undefined,
  signal: AbortSignal,
): Promise<Answered> {
  const { ledger, operator, activity } = parts;
  const { from, text, options } = question;
  const { id } = await ledger.append({ type: "ask", ...question }, "asked");

  const put = async (): Promise<unknown> => {
    if (signal.aborted) return null;
    if (!ask)
      return activity.during("turn", () =>
        unlessAborted(signal, Promise.resolve(operator?.ask({ id, from, text, options }, signal))),
      );
    return activity.during("effect", () =>
      unlessAborted(
        signal,
        (async () => parts.scope.aside(() => ask({ text, options }, { signal })))(),
      ),
    );
  };
  const given = await put().catch((error) => {
    ledger.note({ type: "log", message: `The \`ask\` of ${from} threw: ${messageOf(error)}` });
  });

  const answer = given === undefined || given === null ? null : String(given);
  const end: OwnQuestionEnd =
    answer !== null
      ? { kind: "answered", text: answer }
      : { kind: signal.aborted ? "withdrawn" : "nobody" };
  // An attempt that is ending withdraws its own questions by itself.
  if (!parts.scope.end) await ledger.write({ type: "end-ask", id, end });
  return { id, answer };
}
