import type { Json } from "./json.ts";

/**
 * Small named values that a record keeps beside its runs, such as schedules and how far each
 * notification target has got. They are no part of any run: they move no `head`, and `watch` may
 * not tell of them.
 */
export interface Notes {
  /** The notes whose key starts with `prefix`, in order of key. */
  list(prefix: string): Promise<Note[]>;
  /**
   * Writes a note, or removes it if `value` is undefined, and is durable before it resolves. It
   * does so only if the note is still at `version`, where undefined means that there is no such
   * note. False if not.
   */
  put(key: string, value: Json | undefined, version: string | undefined): Promise<boolean>;
}

export interface Note {
  readonly key: string;
  readonly value: Json;
  /** New with every write, and never used again, even after the note is removed. */
  readonly version: string;
}

export async function readNote(notes: Notes, key: string): Promise<Note | undefined> {
  return (await notes.list(key)).find((note) => note.key === key);
}

/**
 * Replaces a note's value with what `change` makes of it, and gives the result. `change` runs again
 * if another process wrote first. It returns undefined to remove the note, or its own argument to
 * write nothing.
 */
export async function updateNote<Value extends Json | undefined>(
  notes: Notes,
  key: string,
  change: (value: Json | undefined) => Value,
): Promise<Value> {
  for (;;) {
    const note = await readNote(notes, key);
    const value = change(note?.value);
    if (value === note?.value || (await notes.put(key, value, note?.version))) return value;
  }
}
