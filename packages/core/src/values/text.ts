export function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Lists up to `most` names for a message, as in "a, b, and 3 more". */
export function firstFew(names: readonly string[], most: number): string {
  const more = names.length > most ? `, and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + more;
}
