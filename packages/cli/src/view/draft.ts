import { graphemes } from "./fit-text.ts";
import type { Key } from "./keys.ts";

/** The line being typed, on each side of the cursor. */
export interface Draft {
  readonly before: string;
  readonly after: string;
}

export const EMPTY_DRAFT: Draft = { before: "", after: "" };

/**
 * How far from the cursor a key looks for a character or a word. The limit keeps a huge paste
 * quick.
 */
const LOOK_AROUND = 256;

export function textOf({ before, after }: Draft): string {
  return before + after;
}

/** Applies a key to the draft. A key that does not edit returns the draft unchanged. */
export function edit(draft: Draft, key: Key): Draft {
  const { before, after } = draft;
  if (typeof key === "object") return { before: before + key.text, after };
  const [behind, ahead] = [before.slice(-LOOK_AROUND), after.slice(0, LOOK_AROUND)];
  const cut = (part = "") => before.slice(0, before.length - part.length);
  const back = (part = "") => ({ before: cut(part), after: part + after });
  const forward = (part = "") => ({ before: before + part, after: after.slice(part.length) });
  switch (key) {
    case "left":
      return back(graphemes(behind).at(-1));
    case "right":
      return forward(graphemes(ahead)[0]);
    case "word-left":
      return back(/\S*\s*$/.exec(behind)?.[0]);
    case "word-right":
      return forward(/^\s*\S*/.exec(ahead)?.[0]);
    case "home":
      return back(before);
    case "end":
      return forward(after);
    case "backspace":
      return { before: cut(graphemes(behind).at(-1)), after };
    case "delete":
      return { before, after: forward(graphemes(ahead)[0]).after };
    case "delete-word":
      return { before: cut(/\S*\s*$/.exec(behind)?.[0]), after };
    case "delete-to-start":
      return { before: "", after };
    case "delete-to-end":
      return { before, after: "" };
    case "new-line":
      return { before: `${before}\n`, after };
    default:
      return draft;
  }
}
