import { effect, type Signal, signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

// A browser may forbid storage. The page then works until it is reloaded.

export function recall(area: Area, key: string): string {
  try {
    return window[area].getItem(`awf:${key}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(area: Area, key: string, value: string): void {
  try {
    if (value === "") window[area].removeItem(`awf:${key}`);
    else window[area].setItem(`awf:${key}`, value);
  } catch {}
}

/** A text that this browser keeps, and that its other tabs share. */
function stored(key: string): Signal<string> {
  const text = signal(recall("localStorage", key));
  effect(() => remember("localStorage", key, text.value));
  addEventListener("storage", () => {
    text.value = recall("localStorage", key);
  });
  return text;
}

export const token = stored("token");
export const authorName = stored("author");
export const muted = stored("muted");

export function author(): string | undefined {
  return authorName.value.trim() || undefined;
}
