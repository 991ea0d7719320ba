import { AwfError, type Json, messageOf } from "@awf/core";
import { readInput } from "../terminal/standard-input.ts";
import { lineOf } from "./workflow-args.ts";

/** The argument, or else standard input. With neither, `{}`. */
export async function readEventData(given: string | undefined): Promise<Json> {
  const piped = given === undefined && !process.stdin.isTTY;
  const text = piped ? await readInput("an event holds 256 KiB") : (given ?? "");
  if (given === undefined && text.trim() === "") return {};
  try {
    return JSON.parse(text, (key, value) => {
      if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
      throw new RangeError(key || "(the value)");
    });
  } catch (error) {
    throw new AwfError(
      "event",
      error instanceof RangeError
        ? `The number at ${error.message} is too large to keep exactly. Send it as a string.`
        : `The data is not JSON: ${messageOf(error)}${lineOf(error, text)}. Write it as '{"text":"yes"}', in quotes for the shell.`,
    );
  }
}
