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
      /** The step that it is, or belongs to. */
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
      exitCode: number | null;
      /** Why it has no exit code. */
      reason?: string;
      /** Why its file lacks some of the output. */
      unsaved?: string;
    }
>;

/** The command as a person would type it. It is for showing and matching, and is never run. */
export function commandText(command: ShellCommand): string {
  if (typeof command === "string") return command;
  const quoted = (word: string): string =>
    /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  return command.map(quoted).join(" ");
}
