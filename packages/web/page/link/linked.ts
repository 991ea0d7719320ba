import { signal } from "@preact/signals";
import type { Resting } from "../inbox/assumption.tsx";
import type { SendAnswer } from "../state/answering.ts";
import { postOrGiveUp, Refused, reasonOf, request } from "../state/api.ts";
import { type Card, cardOf, type Question } from "../state/questions.ts";

export interface Linked {
  /** The card is kept after its question closes, so that the page can show what the user typed. */
  readonly card?: Card;
  readonly resting?: Resting;
  /** Why the link cannot be used, for good or for now. */
  readonly problem?: { readonly closed: boolean; readonly reason: string };
  /** What the server said about this page's answer. */
  readonly warning?: string;
}

export const linked = signal<Linked>({});

/** The link's token stays in the URL. Storing it would overwrite the inbox's token. */
const headers = { authorization: `Bearer ${location.hash.slice(1).replace(/[^\w.-]/g, "")}` };

/** Reads the question, or reads it again. */
export async function load(): Promise<void> {
  try {
    const { item, resting } = (await (await request("question", {}, { headers })).json()) as {
      item: Question;
      resting?: Resting;
    };
    if (!linked.value.card?.end) linked.value = { card: cardOf(item), resting };
  } catch (error) {
    // Once the card is shown, it reports an unreachable server itself when the user answers.
    if (!linked.value.card || isClosing(error)) fail(error);
  }
}

export const sendLinked: SendAnswer = async (question, text) => {
  try {
    const { warning } = await postOrGiveUp<{ warning?: string }>("answer", { text }, headers);
    const { v, ref, id, participant } = question;
    const at = new Date().toISOString();
    const end = {
      v,
      ref,
      id,
      participant,
      at,
      kind: "answered",
      answer: text,
      via: "web",
    } as const;
    linked.value = { card: { ...cardOf(question), end }, resting: linked.value.resting, warning };
    return undefined;
  } catch (error) {
    if (isClosing(error)) fail(error);
    throw error;
  }
};

function isClosing(error: unknown): boolean {
  return error instanceof Refused && error.code === "expired";
}

function fail(error: unknown): void {
  const { card } = linked.value;
  if (!card?.end)
    linked.value = { card, problem: { closed: isClosing(error), reason: reasonOf(error) } };
}
