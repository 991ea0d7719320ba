import { draftOf, writeDraft } from "./drafts.ts";

/** A draft whose `key` names its recipient. Where the user picks one, keep it with `writeDraft`. */
export function useDraft(key: string): [string, (text: string) => void] {
  return [draftOf(key)?.text ?? "", (text) => writeDraft(key, key, text)];
}
