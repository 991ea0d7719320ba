const PLAIN = /^[\w@%+:,./-][\w@%+=:,./-]*$/;

/** A command that bash and zsh read back as exactly these words. */
export function shellWords(words: readonly string[]): string {
  return words
    .map((word) => (PLAIN.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
