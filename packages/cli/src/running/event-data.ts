import { PLACEHOLDER } from "@awf/client/internal/next-steps";
import { AwfError, type Json, messageOf } from "@awf/core";
import { nestingProblem } from "@awf/core/internal";
import { lineOf } from "@awf/runner/internal";
import { stderr } from "../terminal/output.ts";
import { readInput } from "../terminal/standard-input.ts";

/**
 * An event's data: the argument, or else standard input, or else `{}`. A placeholder left in a
 * pasted command also reads standard input.
 */
export async function readEventData(given: string | undefined): Promise<Json> {
  const { isTTY } = process.stdin;
  const asks = given === PLACEHOLDER;
  if (asks && isTTY) stderr.lines(["Type the data as JSON, then Ctrl-D on a line of its own."]);
  const reads = asks || (given === undefined && !isTTY);
  const text = reads ? await readInput("an event holds 256 KiB") : (given ?? "");
  if (given === undefined && text.trim() === "") return {};
  const data = parseJson(text);
  const deep = nestingProblem("The event's data", data);
  if (deep) throw new AwfError("event", deep);
  checkNumbers("(the value)", data);
  return data;
}

function parseJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new AwfError(
      "event",
      `The data is not JSON: ${messageOf(error)}${lineOf(error, text)}. Write it as '{"text":"yes"}', in quotes for the shell.`,
    );
  }
}

function checkNumbers(key: string, value: unknown): void {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new AwfError(
      "event",
      `The number at ${key} is too large to keep exactly. Send it as a string.`,
    );
  }
  if (typeof value !== "object" || value === null) return;
  for (const [name, field] of Object.entries(value)) checkNumbers(name, field);
}
