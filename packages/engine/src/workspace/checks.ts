import { stripVTControlCharacters } from "node:util";
import { type Clock, formatDuration, isAwfError, messageOf, type ShellCommand } from "@awf/core";
import type { CheckFunction, ExecOptions } from "@awf/workflow";
import { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Commands } from "./commands.ts";
import type { ReadCheck } from "./read-check.ts";

/** In characters: enough for a test runner's last failures, and little enough for a prompt. */
const LONGEST_OUTPUT = 12_000;

/** Matches the line in which a shell or `env` names a program that it cannot run. */
const NOT_RUNNABLE =
  /(?:^|: )['‘]?([^:'‘’]+)['’]?: (?:(?:command )?not found|No such file or directory|Permission denied)$/;

export interface CheckPlace {
  readonly cwd: string;
  /** The step that the check belongs to. */
  readonly step?: string;
  /** The agent whose work is checked. A command runs in that agent's sandbox. */
  readonly agent?: string;
  readonly env?: ExecOptions["env"];
}

export interface CheckTry {
  readonly ok: boolean;
  /** The end of the check's output, as plain text. */
  readonly output: string;
  readonly command: string;
  /** The check itself is faulty, as when its program is missing. No agent is asked to fix that. */
  readonly broken?: true;
}

type Verdict = Omit<CheckTry, "command">;

interface ChecksDeps {
  readonly clock: Clock;
  readonly commands: Pick<Commands, "run">;
}

/** Runs a check once, whether it is a command or a function. It records no verdict. */
export class Checks {
  readonly #deps: ChecksDeps;
  #calls = 0;

  constructor(deps: ChecksDeps) {
    this.#deps = deps;
  }

  /** Rejects once `scope` has ended, since a check that was cut off has judged nothing. */
  async run(scope: Scope, check: ReadCheck, place: CheckPlace): Promise<CheckTry> {
    const { command, timeoutMs, text } = check;
    const verdict =
      typeof command === "function"
        ? await this.#call(scope, command, timeoutMs, place)
        : await this.#exec(scope, command, timeoutMs, place);
    scope.signal.throwIfAborted();
    return { ...verdict, output: endOf(verdict.output), command: text };
  }

  async #exec(
    scope: Scope,
    command: ShellCommand,
    timeoutMs: number | undefined,
    place: CheckPlace,
  ): Promise<Verdict> {
    const { ok, exitCode, output, reason } = await this.#deps.commands.run(scope, {
      ...place,
      purpose: "check",
      command,
      timeout: timeoutMs === undefined ? undefined : `${timeoutMs}ms`,
    });
    const broken = reason?.startsWith("could not start") || lacksProgram(command, exitCode, output);
    return { ok, output, ...(broken && { broken: true }) };
  }

  async #call(
    outer: Scope,
    check: CheckFunction,
    timeoutMs: number | undefined,
    { cwd }: CheckPlace,
  ): Promise<Verdict> {
    const scope = outer.child({
      name: "the check",
      effect: true,
      undoable: true,
      serves: cwd,
      deadline: timeoutMs === undefined ? undefined : this.#deps.clock.now() + timeoutMs,
      // An interrupted check must look at the files again, so none of its steps is replayed.
      branch: new Branch(`check:${++this.#calls}/`, { effect: true }),
    });
    try {
      return verdictOf(await scope.run(() => check({ cwd, signal: scope.signal })));
    } catch (error) {
      if (timeoutMs !== undefined && scope.end?.why === "timed-out")
        return { ok: false, output: `It timed out after ${formatDuration(timeoutMs)}.` };
      const output = `It threw: ${messageOf(error)}`;
      return { ok: false, output, ...(isAwfError(error, "misuse") && { broken: true }) };
    }
  }
}

/** Reads what a check function returned, or the script that replaces it in a test. */
export function verdictOf(given: unknown): Verdict {
  const { ok, output = "" } = Object(given) as { ok?: unknown; output?: unknown };
  if (typeof ok === "boolean" && typeof output === "string") return { ok, output: endOf(output) };
  const what =
    typeof given !== "object" || given === null
      ? String(given)
      : typeof ok === "boolean"
        ? "an `output` that is not a string"
        : "an object whose `ok` is not true or false";
  const advice = 'Return { ok: true }, or { ok: false, output: "what is wrong" }.';
  return { ok: false, broken: true, output: `It gave ${what}. ${advice}` };
}

/**
 * Whether a shell could not run a program that the check itself names. A program that is missing
 * further down, as when `npm test` finds no `vitest`, is the project's fault, and the agent may fix
 * it.
 */
function lacksProgram(command: ShellCommand, exitCode: number | null, output: string): boolean {
  if (exitCode !== 126 && exitCode !== 127) return false;
  const words = typeof command === "string" ? command.split(/[\s;&|()'"]+/) : command.slice(0, 1);
  // A sandbox adds a line of advice after the shell's.
  const last = output.trimEnd().split("\n").slice(-2);
  return last.some((line) => words.some((word) => word === NOT_RUNNABLE.exec(line)?.[1]));
}

function endOf(output: string): string {
  const plain = stripVTControlCharacters(output)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .trimEnd();
  if (plain.length <= LONGEST_OUTPUT) return plain.toWellFormed();
  return `…${plain.slice(1 - LONGEST_OUTPUT)}`.toWellFormed();
}
