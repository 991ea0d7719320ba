import type { Json } from "../values/json.ts";

/**
 * Small named values that a record keeps beside its runs, such as schedules and each notification
 * target's cursor. Notes belong to no run. Writing one does not move `head`, and `watch` may not
 * report it.
 */
export interface Notes {
  /** The notes whose key starts with `prefix`, in order of key. */
  list(prefix: string): Promise<Note[]>;
  /**
   * Compare-and-swap: writes the note, or removes it if `value` is undefined. Returns false, and
   * changes nothing, unless the note is still at `version`. An undefined `version` means that the
   * note must not exist. The change is durable before this resolves.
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
 * Replaces a note's value with the result of `change`, and returns that result. `change` runs again
 * if another process wrote first. `change` returns undefined to remove the note, or its own
 * argument to write nothing.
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
