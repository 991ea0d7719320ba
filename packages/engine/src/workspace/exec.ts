import { isAbsolute, relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { ShellCommand } from "@awf/core";
import { commandHeadline, commandName } from "@awf/core/internal";
import { CommandFailedError, type ExecOptions, type ExecResult } from "@awf/workflow";
import { readUndoable } from "../assumptions/undoable.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import { hashOf } from "../replay/hash.ts";
import type { Replay } from "../replay/replay.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Commands } from "./commands.ts";
import { checkExec } from "./exec-options.ts";
import { outputTail } from "./output-tail.ts";

interface ExecDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly commands: Commands;
  readonly cwd: string;
}

const STAND_IN: ExecResult = { ok: true, exitCode: 0, stdout: "", stderr: "" };
/** How much of the output an error's message quotes. */
const QUOTED = { lines: 10, characters: 2000 };

/** `wf.exec`. */
export async function exec(
  { writer, replay, commands, cwd: runCwd }: ExecDeps,
  scope: Scope,
  given: ShellCommand,
  options: ExecOptions = {},
): Promise<ExecResult> {
  checkExec(given, options);
  // Copied, because the code may change its own list or object while this call waits.
  const command = typeof given === "string" ? given : [...given];
  const { cwd = ".", input, timeout, reject } = options;
  const env = { ...options.env };
  const folder = isAbsolute(cwd) ? resolve(cwd) : relative(runCwd, resolve(runCwd, cwd));
  const name = commandName({ command, cwd: folder }, replay.totals.folders, hashOf);
  const undoable = readUndoable("wf.exec", options.undoable) ?? scope.undoable;
  const reach = { kind: undoable ? "undoable" : "lasting", folder: resolve(runCwd, cwd) } as const;

  return replay.durable(
    scope,
    { kind: "exec", name, reach },
    {
      standIn: STAND_IN,
      restore({ id, value }) {
        const result = { ...(value as unknown as ExecResult) };
        if (result.ok || !reject) return { value: result };
        // The code has gained `reject` since the command ran.
        const error = failure(command, result, result.stdout + result.stderr);
        replay.blame.note(error, id);
        throw error;
      },
      async work(step) {
        const call = { purpose: "exec", command, cwd, env, input, timeout, step } as const;
        const { ok, exitCode, stdout, stderr, output } = await commands.run(scope, call);
        const result = { ok, exitCode, stdout, stderr };
        if (reject && !ok) throw failure(command, result, output);
        await writer.submitOrThrow({
          type: "step-ended",
          step,
          value: { ...result },
          ...(undoable && { undoable }),
        });
        return result;
      },
    },
  );
}

function failure(command: ShellCommand, result: ExecResult, output: string): CommandFailedError {
  const how = result.exitCode === null ? "failed" : `exited with ${result.exitCode}`;
  const end = outputTail(stripVTControlCharacters(output), QUOTED.lines, QUOTED.characters);
  const message = `The command \`${commandHeadline(command)}\` ${how}${end ? `:\n${end}` : "."}`;
  return new CommandFailedError(message, result);
}
