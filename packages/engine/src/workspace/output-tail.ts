/** The last `lines` of a command's output, for a message. Never splits a character. */
export function outputTail(output: string, lines: number, characters: number = Infinity): string {
  const end = output.trimEnd().split("\n").slice(-lines).join("\n");
  return [...end].slice(-characters).join("");
}
