import { cards, clearClosed } from "./questions.ts";
import { draftOf } from "./use-draft.ts";

/** How long the page lies untouched, and its questions unchanged, before the closed ones go. */
const REST_MS = 30_000;

/**
 * Closed questions must not pile up above the open ones, nor go while someone aims at a button
 * below them. One with an unsent text stays until it is cleared by hand.
 */
export function sweepClosedCards(): void {
  const sweep = () => {
    for (const { key, end } of cards.peek()) if (end && draftOf(key) === "") clearClosed(key);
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
