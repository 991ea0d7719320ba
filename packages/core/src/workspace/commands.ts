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
      /** The agent in whose sandbox it runs. */
      sandboxOf?: string;
    }
  | {
      type: "command-ended";
      id: string;
      exitCode: number | null;
      /** Why it has no exit code. */
      reason?: string;
    }
>;
