import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CONTROLS } from "./paste.ts";

const MOST_BYTES = 8 * 1024;

/**
 * What to paste so that an agent gets all of `prompt`: the prompt itself, or a line that names a new
 * file in `folder`. The file is for a prompt of 8 KiB or more, and for one that a terminal interface
 * would change or take for a command of its own. Throws if the file cannot be written.
 */
export function pastable(
  prompt: string,
  folder: string,
  { keepsTabs = false }: { readonly keepsTabs?: boolean } = {},
): string {
  const survives =
    Buffer.byteLength(prompt) < MOST_BYTES &&
    prompt.search(CONTROLS) === -1 &&
    (keepsTabs || !prompt.includes("\t")) &&
    /^\s*[^\s/!]/.test(prompt);
  if (survives) return prompt;
  const file = join(folder, `prompt-${randomBytes(6).toString("hex")}.md`);
  writeFileSync(file, prompt, { flag: "wx", mode: 0o600 });
  return `My message is in the file ${JSON.stringify(file)}. Read all of it, and act on it as if I had typed it here.`;
}
