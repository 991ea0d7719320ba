/** An element counts as on screen once this much of it, or half of it, is visible. */
const ENOUGH_PX = 80;
const GAP_PX = 12;

/** The part of the window that neither the top bar nor the notices cover. */
function clearArea(): { top: number; bottom: number } {
  const covering = (selector: string) => document.querySelector(selector)?.getBoundingClientRect();
  return {
    top: covering(".top")?.bottom ?? 0,
    bottom: Math.min(innerHeight, covering(".notices")?.top ?? Infinity),
  };
}

export function isOnScreen(element: Element): boolean {
  const area = clearArea();
  const { top, bottom, height } = element.getBoundingClientRect();
  const shown = Math.min(bottom, area.bottom) - Math.max(top, area.top);
  return height > 0 && shown >= Math.min(height / 2, ENOUGH_PX);
}

/** Scrolls just enough to show the whole element, or its top if the element is too tall. */
export function reveal(element: Element): void {
  const area = clearArea();
  const { top, bottom } = element.getBoundingClientRect();
  if (top >= area.top && bottom <= area.bottom) return;
  scrollBy(0, Math.min(top - area.top - GAP_PX, Math.max(0, bottom - area.bottom + GAP_PX)));
}

export function focusAndReveal(element: HTMLElement): void {
  element.focus({ preventScroll: true });
  reveal(element);
}
