import { isAwfError, messageOf } from "@awf/core";
import { stderr, stdout } from "../terminal/output.ts";

const EXITS: Readonly<Record<string, number>> = {
  usage: 2,
  unreachable: 3,
  "unsupported-version": 3,
};

export interface Failure {
  readonly code: string;
  readonly error: string;
  readonly choices?: unknown;
}

/** The fields that report a thrown value in JSON. */
export function failureOf(error: unknown): Failure {
  if (!isAwfError(error)) return { code: "internal-error", error: messageOf(error) };
  return {
    code: error.code,
    error: error.message,
    choices: "choices" in error ? error.choices : undefined,
  };
}

/** Prints why a command failed, and gives the exit code for that cause. */
export function reportFailure(error: unknown, json: boolean): number {
  const { code, error: cause, choices } = failureOf(error);
  const message = isAwfError(error) ? cause : `${cause} (AWF_DEBUG=1 shows where.)`;
  if (json) {
    stdout.json([{ v: 1, code, error: message, choices }]);
  } else {
    stderr.lines([`awf: ${code}: ${message}`]);
  }
  if (process.env.AWF_DEBUG && error instanceof Error && error.stack) stderr.lines([error.stack]);
  return EXITS[code] ?? 1;
}
