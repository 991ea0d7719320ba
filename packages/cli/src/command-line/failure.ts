import { isAwfError, messageOf } from "@awf/core";
import { stderr, stdout } from "../terminal/output.ts";

const EXITS: Readonly<Record<string, number>> = {
  usage: 2,
  unreachable: 3,
  "unsupported-version": 3,
};

/** Prints why a command failed, and gives the exit code for that cause. */
export function reportFailure(error: unknown, json: boolean): number {
  const known = isAwfError(error);
  const code = known ? error.code : "internal-error";
  const message = known ? error.message : `${messageOf(error)} (AWF_DEBUG=1 shows where.)`;
  if (json) {
    const choices = known && "choices" in error ? error.choices : undefined;
    stdout.json([{ v: 1, code, error: message, choices }]);
  } else {
    stderr.lines([`awf: ${code}: ${message}`]);
  }
  if (process.env.AWF_DEBUG && error instanceof Error && error.stack) stderr.lines([error.stack]);
  return EXITS[code] ?? 1;
}
