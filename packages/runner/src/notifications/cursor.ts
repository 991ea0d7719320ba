import { createHash } from "node:crypto";
import { NOTIFY_CURSORS, type NotifyCursor } from "@awf/client/internal";
import type { Notes, Store } from "@awf/core";
import { readNote, updateNote } from "@awf/core/internal";
import type { Target } from "./target.ts";

/** How far through the record a target has been notified, as this process last read or wrote it. */
export class Cursor {
  readonly #notes: Notes;
  readonly #key: string;
  #version: string;
  #value: NotifyCursor;

  private constructor(notes: Notes, key: string, version: string, value: NotifyCursor) {
    this.#notes = notes;
    this.#key = key;
    this.#version = version;
    this.#value = value;
  }

  /**
   * Finds or creates the target's cursor. A new target starts at the end of the record. A process
   * that lacks the target's URL cannot know the target's `identity`, so it stores that position
   * under the target's `fallbackKey`. The real cursor later starts from there.
   */
  static async of(target: Target, store: Store, notes: Notes): Promise<Cursor> {
    const fallback = keyOf(store, target.fallbackKey);
    const key = target.destination.kind === "unset" ? fallback : keyOf(store, target.identity);
    for (;;) {
      const [own, mark] = await Promise.all([readNote(notes, key), readNote(notes, fallback)]);
      if (!own) {
        await notes.put(key, mark?.value ?? { seq: await store.head() }, undefined);
        continue;
      }
      if (mark && key !== fallback) await updateNote(notes, fallback, () => undefined);
      return new Cursor(notes, key, own.version, own.value as NotifyCursor);
    }
  }

  get value(): NotifyCursor {
    return this.#value;
  }

  /** False if another process has written the cursor since. */
  async write(value: NotifyCursor): Promise<boolean> {
    if (!(await this.#notes.put(this.#key, value, this.#version))) return false;
    const note = await readNote(this.#notes, this.#key);
    if (!note || JSON.stringify(note.value) !== JSON.stringify(value)) return false;
    this.#version = note.version;
    this.#value = value;
    return true;
  }
}

/** With the record's id in it, a cursor that `awf migrate` copies is not used in the new record. */
function keyOf(store: Store, name: string): string {
  const hash = createHash("sha256").update(`${store.id} ${name}`).digest("hex");
  return `${NOTIFY_CURSORS}${store.id}/${hash.slice(0, 32)}`;
}
