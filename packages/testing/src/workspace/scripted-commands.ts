import type { ShellCommand } from "@awf/core";
import { commandText } from "@awf/core/internal";
import { type CommandHost, type CommandRequest, checkOptions } from "@awf/engine/internal";
import { Capture, type CommandEnd } from "@awf/harness/internal";
import type { OptionSpec, Scripted, ScriptOption } from "./script-option.ts";

/** What a script in `exec` receives: the arguments of `wf.exec`. */
export interface ExecCall {
  /** The command: a string for the shell, or a program and its arguments. */
  readonly command: ShellCommand;
  /** The absolute path of the folder to run in. */
  readonly cwd: string;
  /** The environment variables that the workflow added. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The command's standard input. */
  readonly input: string | undefined;
  /** Aborts when the command's scope ends. */
  readonly signal: AbortSignal;
}

/** What a script in `exec` gives. */
export interface ExecOutcome {
  /** The exit code. `null` plays a command that timed out or was killed. Default: 0. */
  readonly exitCode?: number | null;
  /** The standard output. Default: empty. */
  readonly stdout?: string;
  /** The standard error. Default: empty. */
  readonly stderr?: string;
}

/** Plays one `wf.exec`. */
export type ExecScript = Scripted<ExecCall, ExecOutcome>;

export const EXEC: OptionSpec = {
  option: "exec",
  noun: "command",
  example: '{ exitCode: 0, stdout: "" }',
};

/** Plays `wf.exec` from its scripts. With `real`, a command that has no script really runs. */
export function scriptedCommands(
  scripts: ScriptOption<ExecCall, ExecOutcome>,
  real: CommandHost | undefined,
): CommandHost {
  const realFor = ({ purpose, command }: CommandRequest): CommandHost | undefined =>
    purpose === "exec" && scripts.has(commandText(command)) ? undefined : real;

  return {
    outputOf: (request) => realFor(request)?.outputOf(request),
    run(request) {
      const { command, cwd, env = {}, input, signal } = request;
      const call = { command, cwd, env, input, signal };
      return (
        realFor(request)?.run(request) ??
        untilCut(signal, () => scripts.play(commandText(command), call, endOf))
      );
    },
  };
}

function untilCut(signal: AbortSignal, play: () => Promise<CommandEnd>): Promise<CommandEnd> {
  return new Promise((resolve, reject) => {
    const cut = (): void => resolve(endOf({ exitCode: null }));
    if (signal.aborted) return cut();
    signal.addEventListener("abort", cut);
    play()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", cut));
  });
}

function endOf(outcome: ExecOutcome): CommandEnd {
  checkOptions("its script's result", outcome, ["exitCode", "stdout", "stderr"]);
  const { exitCode = 0, stdout = "", stderr = "" } = outcome;
  if (exitCode !== null && !Number.isInteger(exitCode))
    throw new Error("its script's `exitCode` must be a whole number, or null.");
  if (typeof stdout !== "string" || typeof stderr !== "string")
    throw new Error("its script's `stdout` and `stderr` must be text.");
  const capture = new Capture();
  capture.push("stdout", Buffer.from(stdout));
  capture.push("stderr", Buffer.from(stderr));
  return { exitCode, reason: exitCode === null ? "was ended" : undefined, ...capture.read() };
}
