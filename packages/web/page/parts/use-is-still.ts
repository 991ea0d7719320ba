import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** How long a user takes to notice that a button has moved. */
const SETTLE_MS = 500;
/** Smaller moves are ignored. This is less than the gap between two buttons. */
const SLIGHT_PX = 6;

/**
 * Whether the element has stayed in place long enough for a click on it to be deliberate. False
 * just after the element appears, or after a change to the page moves it. Scrolling does not count.
 */
export function useIsStill(element: RefObject<Element>): boolean {
  const [settled, setSettled] = useState(false);
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    let timer: number | undefined;
    const unsettle = () => {
      setSettled(false);
      clearTimeout(timer);
      timer = window.setTimeout(() => setSettled(true), SETTLE_MS);
    };
    unsettle();
    const stop = watchForMoves(target, unsettle);
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return settled;
}

function watchForMoves(element: Element, onMove: () => void): () => void {
  let last = placeOf(element);
  const changes = new MutationObserver(() => {
    const now = placeOf(element);
    const differs = (name: keyof typeof now) => Math.abs(now[name] - last[name]) > SLIGHT_PX;
    // A scroll is reported a frame late. A page that gets shorter scrolls by itself.
    const onlyScrolled = !differs("inPage") && now.pageHeight >= last.pageHeight;
    if (differs("left") || (differs("top") && !onlyScrolled)) onMove();
    last = now;
  });
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "style", "open"],
  });
  const follow = () => {
    last = placeOf(element);
  };
  addEventListener("scroll", follow, { passive: true });
  addEventListener("resize", follow);
  return () => {
    changes.disconnect();
    removeEventListener("scroll", follow);
    removeEventListener("resize", follow);
  };
}

function placeOf(element: Element) {
  const { top, left } = element.getBoundingClientRect();
  return { top, left, inPage: top + scrollY, pageHeight: document.documentElement.scrollHeight };
}
