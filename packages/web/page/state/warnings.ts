import { computed } from "@preact/signals";
import { storedValue } from "./stored.ts";

const kept = storedValue<readonly string[]>("warnings");

/** A warning stays in every view and tab, even after a reload, until the user dismisses it. */
export const warnings = computed(() => kept.value ?? []);

export function warn(text: string): void {
  if (!warnings.value.includes(text)) kept.value = [...warnings.value, text];
}

export function dismiss(text: string): void {
  kept.value = warnings.value.filter((other) => other !== text);
}
