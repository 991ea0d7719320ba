import { useLayoutEffect, useState } from "preact/hooks";
import { readStorage, writeStorage } from "./stored.ts";

/** What one entry of the browser's history keeps, so that Back and a reload find a list as it was. */
interface Visit {
  readonly id: string;
  /** How many times the reader asked for more rows. */
  readonly more: number;
}

function currentVisit(): Visit {
  if (!history.state?.id) history.replaceState({ id: `${Date.now()}`, more: 0 }, "");
  return history.state;
}

/** How many times more rows were asked for on this visit, and the function that asks again. */
export function useMore(): readonly [number, () => void] {
  const [, redraw] = useState(0);
  const visit = currentVisit();
  const askForMore = () => {
    history.replaceState({ ...visit, more: visit.more + 1 }, "");
    redraw((count) => count + 1);
  };
  return [visit.more, askForMore];
}

/** Restores the scroll position once the rows are `drawn`. The browser would do it too early. */
export function useKeptScroll(drawn: boolean): void {
  const { id } = currentVisit();
  useLayoutEffect(() => {
    if (!drawn) return;
    // Use session storage, since a page may rewrite its history entry only a few times a second.
    const key = `scroll ${id}`;
    const keep = () => {
      if (history.state?.id === id)
        writeStorage("sessionStorage", key, scrollY ? `${scrollY}` : "");
    };
    scrollTo(0, Number(readStorage("sessionStorage", key)));
    addEventListener("scroll", keep);
    return () => removeEventListener("scroll", keep);
  }, [id, drawn]);
}
