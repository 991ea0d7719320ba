import { storedKeys, storedValue } from "./stored.ts";

/** A text being written. It outlasts a reload, and every tab has it. */
export interface Draft<To> {
  /** The draft's recipient, as JSON. A draft is never shown or sent to a different recipient. */
  readonly to: To;
  readonly text: string;
  readonly writtenAt: number;
}

const KEPT_MS = 30 * 86_400_000;

/** A component that calls this is rendered again when the draft changes. */
export function draftOf<To>(key: string): Draft<To> | undefined {
  return storedValue<Draft<To>>(`draft ${key}`).value;
}

/** An empty text deletes the draft. */
export function writeDraft<To>(key: string, to: To, text: string): void {
  const draft = text === "" ? undefined : { to, text, writtenAt: Date.now() };
  storedValue<Draft<To>>(`draft ${key}`).value = draft;
}

/** The drafts whose keys start with `prefix`. */
export function draftsUnder<To>(prefix: string): Draft<To>[] {
  return storedKeys(`draft ${prefix}`).flatMap((key) => storedValue<Draft<To>>(key).value ?? []);
}

/** Deletes old drafts. The page never shows a pruned run's draft, so the user cannot clear it. */
export function forgetOldDrafts(): void {
  for (const key of storedKeys("draft ")) {
    const draft = storedValue<Draft<unknown>>(key);
    if (draft.value && draft.value.writtenAt < Date.now() - KEPT_MS) draft.value = undefined;
  }
}
