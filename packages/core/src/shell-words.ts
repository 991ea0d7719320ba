const PLAIN = /^[\w@%+:,./-][\w@%+=:,./-]*$/;

/** A command that bash and zsh read back as exactly these words. */
export function shellWords(words: readonly string[]): string {
  return words
    .map((word) => (PLAIN.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/** The command that tries a held run again at once. With `runRoot`, it works in any folder. */
export function retryCommand(ref: string, runRoot?: string): string {
  return shellWords([
    "awf",
    "retry",
    ref,
    ...(runRoot === undefined ? [] : ["--run-root", runRoot]),
  ]);
}
