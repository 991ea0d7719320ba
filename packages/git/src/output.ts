// Reads the lists and paths that git prints.

export function linesOf(output: string): string[] {
  return output === "" ? [] : output.split("\n");
}

/** The parts of what git prints with `-z`. */
export function fieldsOf(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

const ESCAPED: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/**
 * The bytes of a path as git lists it. git quotes a path C-style if it has an unusual character.
 */
export function bytesOf(listed: string): Buffer {
  if (!listed.startsWith('"')) return Buffer.from(listed, "latin1");
  const plain = listed
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPED[code] ?? code),
    );
  return Buffer.from(plain, "latin1");
}

/** For a message, or to compare with a name from elsewhere. */
export function nameOf(listed: string): string {
  return listed.startsWith('"') ? bytesOf(listed).toString() : listed;
}

/** A listed path with one character for each byte, since a name need not be UTF-8. */
export function rawOf(listed: string): string {
  return bytesOf(listed).toString("latin1");
}
