import type { LandingProblem } from "@awf/core/internal";
import { inline, lines, listed, paragraphs, quote } from "./quoting.ts";

const MOST_FILES = 50;

export interface FixRequest {
  readonly problem: LandingProblem;
  /** The worktree's top folder, and its branch. */
  readonly path: string;
  readonly branch: string;
  readonly onto: string;
  /** The check, as a person reads it. */
  readonly command?: string;
  /** Counts from 1. */
  readonly fix: number;
  readonly fixes: number;
}

/** The task for the agent that is to fix what stops a landing. */
export function fixPrompt(request: FixRequest): string {
  const { path, onto, fix, fixes } = request;
  return paragraphs(
    `The work in ${inline(path)} cannot land on the branch ${inline(onto)} yet.`,
    ...problemParagraphs(request),
    `When you hand back your result, awf commits the files and tries again. Do not push, and do not change ${inline(onto)} yourself. This is fix ${fix} of at most ${fixes}.`,
  );
}

function problemParagraphs({ problem, branch, command = "" }: FixRequest): (string | undefined)[] {
  switch (problem.kind) {
    case "conflict": {
      const { files } = problem;
      return [
        lines(
          "Other work has landed there, and merging it into this work has left conflicts in:",
          ...files.slice(0, MOST_FILES).map((file) => `- ${JSON.stringify(file)}`),
          files.length > MOST_FILES && `- and ${files.length - MOST_FILES} more`,
        ),
        "Edit each file so that it keeps what both sides meant to do, and remove every conflict marker. The part after `<<<<<<<` is this work, and the part before `>>>>>>>` is the other. A file with no markers is binary, or one side has deleted it: keep, replace or delete it.",
        "Editing the files is enough. You need not run git, and must not abort the merge.",
      ];
    }
    case "check": {
      const { output, lockFiles } = problem;
      return [
        `The latest work from there is merged in, and the check ${inline(command)} fails on the result. ${printed(output)}`,
        lockFiles &&
          `The merge changed ${listed(lockFiles.slice(0, MOST_FILES).map(inline))}, so you may have to install the dependencies again.`,
        "Fix the cause, and keep what the other work does. Do not weaken the check. Editing the files is enough: you need not run git.",
      ];
    }
    case "hook":
      return [
        `A git hook refused the commit. ${printed(problem.output)}`,
        "Edit the files so that the hook passes. If it objects to the commit's message, commit the work yourself with a message that it accepts. Do not skip or change the hook.",
      ];
    case "worktree":
      return [
        `awf cannot commit it:\n${quote(`The worktree ${problem.found}.`)}`,
        `Put that right, and leave all of the work there, with the branch ${inline(branch)} checked out.`,
      ];
  }
}

function printed(output: string): string {
  return output === "" ? "It printed nothing." : `The end of its output:\n${quote(output)}`;
}
