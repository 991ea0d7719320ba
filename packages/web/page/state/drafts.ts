import { storedKeys, storedValue } from "./stored.ts";

/** A text being written. It outlasts a reload, and every tab has it. */
export interface Draft<To> {
  /** Whom or what it was written to, as JSON. It is never shown or sent to another. */
  readonly to: To;
  readonly text: string;
  readonly writtenAt: number;
}

const KEPT_MS = 30 * 86_400_000;

/** A component that reads it is drawn again when it changes. */
export function draftOf<To>(key: string): Draft<To> | undefined {
  return storedValue<Draft<To>>(`draft ${key}`).value;
}

/** An empty text ends the draft. */
export function writeDraft<To>(key: string, to: To, text: string): void {
  const draft = text === "" ? undefined : { to, text, writtenAt: Date.now() };
  storedValue<Draft<To>>(`draft ${key}`).value = draft;
}

/** Those whose keys start so. */
export function draftsUnder<To>(prefix: string): Draft<To>[] {
  return storedKeys(`draft ${prefix}`).flatMap((key) => storedValue<Draft<To>>(key).value ?? []);
}

/** Nothing shows a draft whose run has been pruned, so nobody would clear it. */
export function forgetOldDrafts(): void {
  for (const key of storedKeys("draft ")) {
    const draft = storedValue<Draft<unknown>>(key);
    if (draft.value && draft.value.writtenAt < Date.now() - KEPT_MS) draft.value = undefined;
  }
}
