import { hasUnsent } from "./answering.ts";
import { cards, clearClosed } from "./questions.ts";

/** How long the page lies untouched, and its questions unchanged, before the closed ones go. */
const REST_MS = 30_000;

/**
 * Closed questions must not pile up above the open ones, nor go while someone aims at a button
 * below them. The focused one stays, and so does one with an unsent answer.
 */
export function sweepClosedCards(): void {
  const sweep = () => {
    const focused = document.activeElement?.closest("[data-card]")?.getAttribute("data-card");
    for (const card of cards.peek())
      if (card.end && card.key !== focused && !hasUnsent(card)) clearClosed(card);
  };
  let timer: number | undefined;
  const putOff = () => {
    clearTimeout(timer);
    timer = window.setTimeout(sweep, REST_MS);
  };
  cards.subscribe(putOff);
  for (const sign of ["pointermove", "pointerdown", "keydown", "scroll"])
    addEventListener(sign, putOff, { passive: true });
  addEventListener("hashchange", sweep);
}
