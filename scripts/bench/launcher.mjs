import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * Writes a program `name` that runs `command`, and gives a `PATH` on which it comes first.
 * @param {string} folder
 * @param {string} name
 * @param {string[]} command
 */
export function pathWith(folder, name, command) {
  const bin = join(folder, `${name}-bin`);
  const words = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, name), `#!/bin/sh\nexec ${words.join(" ")} "$@"\n`, { mode: 0o700 });
  return [bin, process.env.PATH].join(delimiter);
}
