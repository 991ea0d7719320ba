import { signal } from "@preact/signals";

export const showsKeys = signal(false);

export const KEYS: readonly (readonly [keys: readonly string[], action: string])[] = [
  [["j", "k"], "Next or previous question or run"],
  [["1–9"], "Go to that option; Enter sends it"],
  [["r"], "Write an answer"],
  [["m"], "Write a message, on a run's page"],
  [["Ctrl", "Enter"], "Send what you wrote"],
  [["Esc"], "Leave the text box"],
  [["e"], "Clear a closed question"],
  [["t"], "Go to the timeline; arrows move in it"],
  [["/"], "Search the runs"],
  [["g", "i"], "Go to the inbox"],
  [["g", "r"], "Go to the runs"],
  [["?"], "Show this list"],
];

/**
 * `j` and `k` move among the elements marked `data-stop`. Any other key focuses the element whose
 * `data-key` it is, so no single key sends anything.
 */
export function listenForKeys(): void {
  let previous = "";
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.closest("dialog")) return;
    const stop = target.closest<HTMLElement>("[data-stop]");
    if (target.matches("input, textarea, select")) {
      if (key !== "Escape" || event.isComposing) return;
      if (stop) stop.focus();
      else (target as HTMLElement).blur();
      return;
    }
    if (act(previous === "g" ? `g${key}` : key, stop)) event.preventDefault();
    previous = key;
  });
}

function act(keys: string, stop: HTMLElement | null): boolean {
  const stops = [...document.querySelectorAll<HTMLElement>("[data-stop]")];
  if (keys === "gi") location.hash = "#/";
  else if (keys === "gr") location.hash = "#/runs";
  else if (keys === "?") showsKeys.value = true;
  else if (keys === "j" || keys === "k")
    stops[stop ? stops.indexOf(stop) + (keys === "j" ? 1 : -1) : 0]?.focus();
  else if (keys === "e" && stop) {
    const clear = stop.querySelector<HTMLElement>("[data-clear]");
    const at = stops.indexOf(stop);
    if (clear) (stops[at + 1] ?? stops[at - 1])?.focus();
    clear?.click();
  } else {
    const scope = /^[r\d]$/.test(keys) ? (stop ?? document) : document;
    const element = scope.querySelector<HTMLElement>(`[data-key="${CSS.escape(keys)}"]`);
    element?.focus();
    return element !== null;
  }
  return true;
}
