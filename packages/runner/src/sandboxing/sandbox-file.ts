import { AwfError, type Launch, messageOf } from "@awf/core";
import { checkSandbox } from "@awf/engine/internal";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { lineAt } from "../loading/json-line.ts";
import { readText } from "../loading/read-text.ts";

/** What the run records of `--sandbox`. Throws `usage` on a file that is wrong. */
export function readSandboxFile(file: string): Launch["sandbox"] {
  const what = `The sandbox file ${file}`;
  const text = readText(what, file);
  const errors: ParseError[] = [];
  const spec: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    // The code is a name such as `CommaExpected`.
    const problem = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();

    throw new AwfError(
      "usage",
      `${what} is not JSON: ${problem}${lineAt(text, first.offset)}. Write it as {"write": ["."]}.`,
    );
  }
  try {
    checkSandbox(what, spec);
    return { file, spec };
  } catch (error) {
    throw new AwfError("usage", messageOf(error));
  }
}
