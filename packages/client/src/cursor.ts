import type { Store } from "@awf/core";
import { refusal } from "./refusal-error.ts";

const CURSOR = /^(.+)-(\d{1,15})$/;

export function cursorAt(store: Store, seq: number): string {
  return `${store.id}-${seq}`;
}

/** The `seq` that `cursor` reads on from. */
export async function seqOf(store: Store | undefined, cursor: string): Promise<number> {
  const [, id, digits] = CURSOR.exec(cursor) ?? [];
  if (digits === undefined) throw refused("is not one that awf gave");
  if (!store || id !== store.id) throw refused("belongs to another record, or to a deleted one");
  const seq = Number(digits);
  if (seq > (await store.head())) throw refused("is past the end of this record");
  return seq;
}

function refused(problem: string): Error {
  return refusal("cursor", `The cursor ${problem}. Read again without --after.`);
}
