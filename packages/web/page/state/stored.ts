import { effect, type Signal, signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

// A browser may forbid storage. The page then works until it is reloaded.

export function readStorage(area: Area, key: string): string {
  try {
    return window[area].getItem(`awf:${key}`) ?? "";
  } catch {
    return "";
  }
}

export function writeStorage(area: Area, key: string, value: string): void {
  try {
    if (value === "") window[area].removeItem(`awf:${key}`);
    else window[area].setItem(`awf:${key}`, value);
  } catch {}
}

/** A text that this browser keeps, and that its other tabs share. */
export function storedText(key: string): Signal<string> {
  const text = signal(readStorage("localStorage", key));
  effect(() => writeStorage("localStorage", key, text.value));
  addEventListener("storage", () => {
    text.value = readStorage("localStorage", key);
  });
  return text;
}

const values = new Map<string, Signal<unknown>>();

/** Like `storedText`, for a JSON value. Calls with the same key return the same signal. */
export function storedValue<Value>(key: string): Signal<Value | undefined> {
  const known = values.get(key) ?? signal(parsed(readStorage("localStorage", key)));
  if (!values.has(key)) {
    values.set(key, known);
    known.subscribe((value) => writeStorage("localStorage", key, JSON.stringify(value) ?? ""));
  }
  return known as Signal<Value | undefined>;
}

addEventListener("storage", ({ key }) => {
  const name = key?.replace(/^awf:/, "") ?? "";
  const known = values.get(name);
  if (known) known.value = parsed(readStorage("localStorage", name));
});

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export function storedKeys(prefix: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`awf:${prefix}`));
    return keys.map((key) => key.slice("awf:".length));
  } catch {
    return [];
  }
}
