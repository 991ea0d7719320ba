import type { ShellCommand } from "@awf/core";
import { commandText } from "@awf/core/internal";
import { type CommandHost, type CommandRequest, checkOptions } from "@awf/engine/internal";
import { Capture, type CommandEnd } from "@awf/harness/internal";
import type { OptionSpec, Scripted, ScriptOption } from "./script-option.ts";

/** What the workflow gave `wf.exec`. */
export interface ExecCall {
  readonly command: ShellCommand;
  /** Absolute. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly input: string | undefined;
  /** Aborts when the command's scope ends. */
  readonly signal: AbortSignal;
}

export interface ExecOutcome {
  /** 0 by default. `null` plays a command that timed out or was killed. */
  readonly exitCode?: number | null;
  readonly stdout?: string;
  readonly stderr?: string;
}

export type ExecScript = Scripted<ExecCall, ExecOutcome>;

export const EXEC: OptionSpec = {
  option: "exec",
  noun: "command",
  example: '{ exitCode: 0, stdout: "" }',
};

/** Plays `wf.exec` from its scripts. With `real`, a command that has none runs there. */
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
