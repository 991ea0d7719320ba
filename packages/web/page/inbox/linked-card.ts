import { useLayoutEffect } from "preact/hooks";
import { focusAndReveal } from "../on-screen.ts";
import { connection } from "../state/connection.ts";
import { place } from "../state/place.ts";
import { cards, keyOf } from "../state/questions.ts";

/**
 * Focuses the card that the URL names, and returns its index, or -1. The focus moves only on
 * arrival. A later move could send what the user is typing to the wrong card.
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
