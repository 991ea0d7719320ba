import { computed } from "@preact/signals";
import { storedValue } from "./stored.ts";

const kept = storedValue<readonly string[]>("warnings");

/** Each stays, in every view and tab and after a reload, until it is dismissed. */
export const warnings = computed(() => kept.value ?? []);

export function warn(text: string): void {
  if (!warnings.value.includes(text)) kept.value = [...warnings.value, text];
}

export function dismiss(text: string): void {
  kept.value = warnings.value.filter((other) => other !== text);
}
