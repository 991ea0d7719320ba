import { hasUnsent } from "./answering.ts";
import { cards, clearClosed } from "./questions.ts";

/**
 * Closed cards are cleared after this long with no input from the user and no change to any card.
 */
const IDLE_MS = 30_000;

/**
 * Clears closed cards once the user is idle or changes view. Clearing sooner could move a button
 * that the user is about to click. The focused card stays, and so does any with an unsent answer.
 */
export function sweepClosedCards(): void {
  const sweep = () => {
    const focused = document.activeElement?.closest("[data-card]")?.getAttribute("data-card");
    for (const card of cards.peek())
      if (card.end && card.key !== focused && !hasUnsent(card)) clearClosed(card);
  };
  let timer: number | undefined;
  const postpone = () => {
    clearTimeout(timer);
    timer = window.setTimeout(sweep, IDLE_MS);
  };
  cards.subscribe(postpone);
  for (const sign of ["pointermove", "pointerdown", "keydown", "scroll"])
    addEventListener(sign, postpone, { passive: true });
  addEventListener("hashchange", sweep);
}
