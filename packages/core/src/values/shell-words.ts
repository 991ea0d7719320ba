const PLAIN = /^[\w@%+:,./-][\w@%+=:,./-]*$/;
/** Control and formatting characters, and every space but the plain one. */
const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Z}]/gu;

/** A command that bash and zsh read back as exactly these words. */
export function shellWords(words: readonly string[]): string {
  return words
    .map((word) => (PLAIN.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/**
 * An `awf` command on one line, safe to copy from a screen. An invisible character is written as
 * its bytes, inside `$'…'`.
 */
export function awfCommand(words: readonly string[]): string {
  const spelled = (word: string) => `$'${word.replace(/[\\']/g, "\\$&").replace(UNSEEN, bytesOf)}'`;
  return ["awf", ...words]
    .map((word) => (word.search(UNSEEN) < 0 ? shellWords([word]) : spelled(word)))
    .join(" ");
}

function bytesOf(character: string): string {
  const hex = character.charCodeAt(0).toString(16).padStart(2, "0");
  return character < "\x80" ? `\\x${hex}` : encodeURIComponent(character).replaceAll("%", "\\x");
}

/**
 * The `awf retry` command that a hold suggests as `next`. With `runRoot`, the command works in any
 * folder.
 */
export function retryCommand(ref: string, runRoot?: string): string {
  return awfCommand(["retry", ref, ...(runRoot === undefined ? [] : ["--run-root", runRoot])]);
}
