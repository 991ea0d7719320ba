import { signal } from "@preact/signals";
import { focusAndReveal, isOnScreen } from "./on-screen.ts";

export const showsKeys = signal(false);

/** What the user typed outside any text box. The shortcuts are off until this is empty again. */
export const strayText = signal("");

export const KEYS: readonly (readonly [keys: readonly string[], action: string])[] = [
  [["j", "k"], "Next or previous card or run"],
  [["1–9"], "Choose that option of the card"],
  [["r"], "Write an answer on the card"],
  [["m"], "Write a message, on a run's page"],
  [["Ctrl", "Enter"], "Send what you chose or wrote"],
  [["Esc"], "Leave the text box, or turn the keys back on"],
  [["e"], "Clear a closed question or a report"],
  [["t"], "Go to the timeline; arrows move in it"],
  [["/"], "Search the runs"],
  [["g", "i"], "Go to the inbox"],
  [["g", "r"], "Go to the runs"],
  [["?"], "Show this list"],
];

const PLACES: Readonly<Record<string, string>> = { i: "#/", r: "#/runs" };

/** Two digits typed within this time are read as one number, and not as two choices of option. */
const NUMBER_MS = 700;

/**
 * A shortcut never sends anything. `j` and `k` move the focus among the elements marked
 * `data-stop`, and most other keys focus the element with that `data-key`. A character that is not
 * a shortcut means that the user is typing a sentence. That turns the shortcuts off, so the rest of
 * the sentence chooses nothing.
 */
export function listenForKeys(): void {
  let previous: KeyboardEvent | undefined;
  const resume = () => {
    strayText.value = "";
    previous = undefined;
  };
  // Not `pointerdown`, which would remove the notice just as the user starts to select its text.
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".notices"))) resume();
  });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
    if (target.closest("dialog") || event.isComposing) return;
    const stop = target.closest<HTMLElement>("[data-stop]");
    const inField = target.matches("input, textarea, select");
    if (key === "Escape" && stop) stop.focus({ preventScroll: true });
    else if (key === "Escape" && inField) target.blur();
    if (key === "Escape" || key === "Tab" || inField) return resume();
    if (event.ctrlKey || event.metaKey || event.altKey) return;

    const typing = strayText.value !== "";
    if (typing && key === "Enter") event.preventDefault();
    if ([...key].length > 1) return;
    const before = previous;
    previous = event;
    // Space scrolls or presses a button, unless it ends a word such as "1".
    if (!typing && key === " " && !/[\dg]/.test(before?.key ?? "")) return;
    if (!typing && event.defaultPrevented) return;
    event.preventDefault();
    if (!typing && runShortcut(event, before, stop)) return;

    const unfinished = !typing && /[\dg]/.test(before?.key ?? "") ? before?.key : "";
    strayText.value += `${unfinished}${key}`;
    // The sentence's first character may have focused an option. Move away, or a space would press
    // it.
    stop?.focus({ preventScroll: true });
  });
}

/** Carries out the key's shortcut. Returns false if the key has none here. */
function runShortcut(
  event: KeyboardEvent,
  before: KeyboardEvent | undefined,
  stop: HTMLElement | null,
) {
  const { key } = event;
  if (before?.key === "g") {
    const place = PLACES[key];
    if (place) location.hash = place;
    return place !== undefined;
  }
  if (key === "g") return true;
  if (key === "j" || key === "k") {
    move(stop, key === "j" ? 1 : -1);
    return true;
  }
  if (key === "?") {
    showsKeys.value = true;
    return true;
  }
  if (!/[er\d]/.test(key)) return focusKeyed(document, key);

  if (!stop || !isOnScreen(stop)) return false;
  if (key === "e") {
    // Do not focus the next card: the `r` of a typed "error" would start an answer there.
    const clear = stop.querySelector<HTMLElement>("[data-clear]");
    clear?.click();
    return clear !== null;
  }
  const inNumber =
    before && /\d/.test(before.key) && event.timeStamp - before.timeStamp < NUMBER_MS;
  return !inNumber && focusKeyed(stop, key);
}

/**
 * Focuses the next or previous `data-stop`. If `from` is out of view, focuses the first in view.
 */
function move(from: HTMLElement | null, step: 1 | -1): void {
  const stops = [...document.querySelectorAll<HTMLElement>("[data-stop]")];
  const next =
    from && isOnScreen(from)
      ? (stops[stops.indexOf(from) + step] ?? from)
      : (stops.find(isOnScreen) ?? from ?? stops[0]);
  if (next) focusAndReveal(next);
}

function focusKeyed(scope: ParentNode, key: string): boolean {
  const element = scope.querySelector<HTMLElement>(
    `[data-key="${CSS.escape(key)}"]:not(:disabled)`,
  );
  if (element) focusAndReveal(element);
  return element !== null;
}
