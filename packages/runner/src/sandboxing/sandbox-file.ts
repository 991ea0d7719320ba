import { AwfError, type Launch, messageOf } from "@awf/core";
import { checkSandbox } from "@awf/engine/internal";
import { lineOf, readText } from "../loading/read-text.ts";

/**
 * Each matches a string, which is kept, or else a comment or a trailing comma, which JSON forbids.
 */
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/[^\n]*|\/\*[\s\S]*?\*\//g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\\n]|\\.)*")|,(?=\s*[\]}])/g;

/** What the run records of `--sandbox`. Throws `usage` on a file that is wrong. */
export function readSandboxFile(file: string): Launch["sandbox"] {
  const what = `The sandbox file ${file}`;
  // Blanked, not removed, so that an error's position is still that in the file.
  const blank = (found: string, kept?: string) => kept ?? found.replace(/[^\n]/g, " ");
  const text = readText(what, file)
    .replace(/\r\n?/g, "\n")
    .replace(STRING_OR_COMMENT, blank)
    .replace(STRING_OR_LAST_COMMA, blank);
  let spec: unknown;
  try {
    spec = JSON.parse(text);
  } catch (error) {
    throw new AwfError(
      "usage",
      `${what} is not JSON: ${messageOf(error)}${lineOf(error, text)}. Write it as {"write": ["."]}.`,
    );
  }
  try {
    checkSandbox(what, spec);
    return { file, spec };
  } catch (error) {
    throw new AwfError("usage", messageOf(error));
  }
}
