import type { Store } from "@awf/core";
import { readNote, updateNote } from "@awf/core/internal";

/** Removing a run adds no entry, so this count is how a reader learns of it. */
const REMOVALS = "removals";

export async function countRemoval({ notes }: Store): Promise<void> {
  if (notes) await updateNote(notes, REMOVALS, (count) => Number(count ?? 0) + 1);
}

export async function removalsSoFar({ notes }: Store): Promise<number> {
  return Number((notes && (await readNote(notes, REMOVALS)))?.value ?? 0);
}
