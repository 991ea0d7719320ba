import stringWidth from "string-width";
import type { Draft } from "./draft.ts";
import { breakAnywhere, graphemes, oneLine } from "./fit-text.ts";

export interface InputRows {
  readonly rows: readonly string[];
  readonly cursor: { readonly row: number; readonly column: number };
}

/** The rows of the draft that are nearest to its cursor. */
export function inputRows(draft: Draft, columns: number, most: number): InputRows {
  const reach = columns * most * 4;
  const before = oneLine(draft.before.slice(-reach));
  const after = oneLine(draft.after.slice(0, reach));
  // The cursor is on the next character, which may not fit on the row of the last one.
  const next = graphemes(after)[0] ?? " ";
  const upToCursor = breakAnywhere(before + next, columns);
  const row = upToCursor.length - 1;
  const column = stringWidth(upToCursor[row] ?? "") - stringWidth(next);
  const first = Math.max(0, row + 1 - most);
  return {
    rows: breakAnywhere(before + (after || next), columns).slice(first, first + most),
    cursor: { row: row - first, column },
  };
}
