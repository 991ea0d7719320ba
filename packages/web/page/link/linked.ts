import { signal } from "@preact/signals";
import type { Resting } from "../inbox/assumption.tsx";
import type { SendAnswer } from "../state/answering.ts";
import { postOrGiveUp, Refused, reasonOf, request } from "../state/api.ts";
import { type Card, cardOf, type Question } from "../state/questions.ts";

export interface Linked {
  /** It stays once the question has closed, for the sake of what was typed there. */
  readonly card?: Card;
  readonly resting?: Resting;
  /** Why the link cannot be used, for good or for now. */
  readonly problem?: { readonly closed: boolean; readonly reason: string };
  /** What the server said about this page's answer. */
  readonly warning?: string;
}

export const linked = signal<Linked>({});

/** The token stays in the address and is never stored, so it cannot displace the inbox's own. */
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
    // A card that is up reports a lost server itself, when someone answers.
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
