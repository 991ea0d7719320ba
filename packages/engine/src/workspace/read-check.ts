import { parseDuration, type ShellCommand } from "@awf/core";
import { commandText } from "@awf/core/internal";
import type { Check, CheckFunction } from "@awf/workflow";
import { isCommand, isObject } from "../schemas/forms.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";

export const DEFAULT_TRIES = 3;

/** A `check` in any of its forms, with the defaults filled in. */
export interface ReadCheck {
  readonly command: ShellCommand | CheckFunction;
  /** The command as a person reads it, and as the record has it. */
  readonly text: string;
  readonly tries: number;
  readonly timeoutMs?: number;
}

/** Throws unless `check` is valid. `what` begins the message, as in "The `check` of wf.land". */
export function readCheck(check: Check, what = "The `check`"): ReadCheck {
  const given = (isObject(check) ? check : { command: check }) as Extract<
    Check,
    { command: unknown }
  >;
  checkOptions(what, given, ["command", "tries", "timeout"]);
  const { command, tries = DEFAULT_TRIES, timeout } = given;
  if (typeof command !== "function" && !isCommand(command)) {
    throw misuse(
      `${what} needs a command, such as "npm test" or ["npm", "test"], or a function that gives { ok, output }.`,
    );
  }
  if (!Number.isInteger(tries) || tries < 1)
    throw misuse(`${what} has \`tries: ${String(tries)}\`. Give a whole number, 1 or more.`);
  const timeoutMs =
    timeout === undefined ? undefined : parseDuration(timeout, "The `timeout` of a check");
  return { command, text: textOf(command), tries, timeoutMs };
}

function textOf(command: ShellCommand | CheckFunction): string {
  if (typeof command !== "function") return commandText(command);
  // An inline function is named after its property, `command`, which tells the reader nothing.
  return `${command.name && command.name !== "command" ? command.name : "check"}()`;
}
