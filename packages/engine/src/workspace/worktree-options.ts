import type { WorktreeOptions, WorktreeSetup } from "@awf/workflow";
import { isCommand, isFilledProcessText } from "../schemas/forms.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";

/** The configuration's `worktrees`. */
export interface WorktreeDefaults extends WorktreeSetup {
  /** An absolute path. */
  readonly root?: string;
}

export function checkWorktreeOptions(options: WorktreeOptions): void {
  checkOptions("wf.worktree", options, ["base", "branch", "copy", "setup"]);
  for (const name of ["base", "branch"] as const) {
    if (options[name] !== undefined && !isFilledProcessText(options[name]))
      throw misuse(`The \`${name}\` of wf.worktree must be a name, such as "main".`);
  }
  checkWorktreeSetup("wf.worktree", options);
}

/** An empty `setup` list stands for no command, so that a call can turn the default off. */
export function checkWorktreeSetup(where: string, { copy = [], setup = [] }: WorktreeSetup): void {
  if (!Array.isArray(copy) || !copy.every(isFilledProcessText))
    throw misuse(`The \`copy\` of ${where} must be a list of files or globs, as in [".env"].`);
  const isOff = Array.isArray(setup) && setup.length === 0;
  if (!isOff && !isCommand(setup))
    throw misuse(`The \`setup\` of ${where} must be a command, such as "npm ci" or ["npm", "ci"].`);
}
