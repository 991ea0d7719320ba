import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CONTROLS } from "./paste.ts";

const MAX_BYTES = 8 * 1024;
/**
 * Text that some terminal interface would treat as a command, instead of sending it to the model.
 */
const LIKE_A_COMMAND = /^\s*([/!]|(exit|quit|:w?q!?|\?)\s*$)/i;

/**
 * What to paste so that an agent gets all of `prompt` as text. A prompt that looks like a command
 * gets a word in front, and control characters are spelt out, as `\u001b`. A prompt of 8 KiB or
 * more, or with white space that a terminal interface would change, goes in a new file in `folder`,
 * and the paste names that file. Throws if the file cannot be written.
 */
export function pastable(
  prompt: string,
  folder: string,
  { keepsTabs = false }: { readonly keepsTabs?: boolean } = {},
): string {
  const survives =
    Buffer.byteLength(prompt) < MAX_BYTES &&
    prompt.trim() !== "" &&
    !prompt.includes("\r") &&
    (keepsTabs || !prompt.includes("\t"));
  if (survives) {
    const text = prompt.toWellFormed().replace(CONTROLS, speltOut);
    return LIKE_A_COMMAND.test(text) ? `Message: ${text}` : text;
  }
  const file = join(folder, `prompt-${randomBytes(6).toString("hex")}.md`);
  writeFileSync(file, prompt, { flag: "wx", mode: 0o600 });
  return `My message is in the file ${JSON.stringify(file)}. Read all of it, and act on it as if I had typed it here.`;
}

function speltOut(control: string): string {
  return `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
