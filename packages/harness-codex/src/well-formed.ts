/** codex ignores JSON that has half of a surrogate pair in it, and does not say so. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}
