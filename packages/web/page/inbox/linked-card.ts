import { useLayoutEffect } from "preact/hooks";
import { focusAndReveal } from "../on-screen.ts";
import { connection } from "../state/connection.ts";
import { place } from "../state/place.ts";
import { cards, keyOf } from "../state/questions.ts";

/**
 * Goes to the card that the address names, and gives its index, or -1. It does so only on arrival,
 * since a card that took the focus later could take what the user types for another.
 */
export function useLinkedCard(): number {
  const linked = place.value.view === "inbox" ? place.value.card : undefined;
  const loaded = connection.value.state !== "connecting";
  const index = cards.value.findLastIndex(({ question }) => keyOf(question) === linked);
  useLayoutEffect(() => {
    const key = cards.peek()[index]?.key;
    const card = key && document.querySelector<HTMLElement>(`[data-card="${CSS.escape(key)}"]`);
    if (card) focusAndReveal(card);
  }, [linked, loaded]);
  return index;
}
