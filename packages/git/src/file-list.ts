/** Lists up to `most` files for a message, as in "a, b, and 3 more". */
export function firstFew(files: readonly string[], most = 3): string {
  const more = files.length > most ? `, and ${files.length - most} more` : "";
  return files.slice(0, most).join(", ") + more;
}

/** Lists up to five names, each in quotes. */
export function quotedFew(names: readonly string[]): string {
  const quoted = names.map((name) => JSON.stringify(name));
  return firstFew(quoted, 5);
}
