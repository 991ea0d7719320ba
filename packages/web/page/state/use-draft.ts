import { useState } from "preact/hooks";
import { recall, remember } from "./stored.ts";

export function draftOf(key: string): string {
  return recall("sessionStorage", `draft ${key}`);
}

/** A text being written, which outlasts a change of page and a reload. */
export function useDraft(key: string): [string, (text: string) => void] {
  const [draft, setDraft] = useState(() => draftOf(key));
  const write = (text: string) => {
    remember("sessionStorage", `draft ${key}`, text);
    setDraft(text);
  };
  return [draft, write];
}
