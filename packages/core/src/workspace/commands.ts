import { shellWords } from "../values/shell-words.ts";
import { shortened } from "../values/text.ts";

/** A program and its arguments, or a line for the shell. */
export type ShellCommand = string | readonly string[];

export type CommandPurpose = "exec" | "setup" | "check";

/** The commands that awf runs for a workflow. `id` is `{attempt}.c{n}`. */
export type CommandEntry = Readonly<
  | {
      type: "command-started";
      id: string;
      purpose: CommandPurpose;
      command: ShellCommand;
      /** Relative to the run's `cwd`. */
      cwd: string;
      /** The file with its whole output, relative to the run's folder. */
      output?: string;
      /** The id of the step that the command belongs to. */
      step?: string;
      /** The key of the worktree that it runs in. */
      worktree?: string;
      /** The agent whose work it checks. */
      agent?: string;
      /** The agent in whose sandbox it runs. */
      sandboxOf?: string;
    }
  | {
      type: "command-ended";
      id: string;
      /**
       * `purpose`, `command` and `output` repeat `command-started`, so that this entry can be read
       * alone.
       */
      purpose: CommandPurpose;
      command: ShellCommand;
      output?: string;
      /** How long it ran. */
      ms: number;
      exitCode: number | null;
      /** Why it has no exit code. */
      reason?: string;
      /** Why the `output` file lacks some of the output. */
      unsaved?: string;
    }
>;

/** The command as a person would type it. This text is only shown and matched, and is never run. */
export function commandText(command: ShellCommand): string {
  if (typeof command === "string") return command;
  return shellWords(command);
}

const LONGEST_HEADLINE = 100;

/** The start of `commandText`, in one line. */
export function commandHeadline(command: ShellCommand): string {
  const text = commandText(command).trim();
  return shortened(text.replace(/[\r\n].*/s, "…"), LONGEST_HEADLINE);
}
