import { useState } from "preact/hooks";
import { recall, remember } from "./stored.ts";

/** A text being written, which outlasts a change of page and a reload. */
export function useDraft(key: string): [string, (text: string) => void] {
  const [draft, setDraft] = useState(() => recall("sessionStorage", `draft ${key}`));
  const write = (text: string) => {
    remember("sessionStorage", `draft ${key}`, text);
    setDraft(text);
  };
  return [draft, write];
}
