import { relative } from "node:path";
import { survey } from "@awf/client/internal";
import { AwfError, messageOf } from "@awf/core";
import type { Project } from "./project-commands.ts";

export interface StartingPoint {
  readonly project: Project;
  /**
   * The commit that tasks start from, even if the user checks out another while tasks are queued.
   */
  readonly base: string;
  readonly notes: readonly string[];
}

/** Throws a `usage` error if no task could get a worktree here, or land on `onto`. */
export async function startingPoint(cwd: string, onto: string | undefined): Promise<StartingPoint> {
  const { top, head, has, branch } = await survey(cwd).catch((error) => {
    const cause = messageOf(error).replace(/^fatal: /, "");
    throw new AwfError(
      "usage",
      `awf do needs a git repository at ${cwd}: ${cause}. Run it in your project, or name that with --cwd.`,
    );
  });
  if (head === undefined)
    throw new AwfError("usage", `${top} has no commit for a task to start from. Make one first.`);

  if (/^awf(?:$|\/backlog(?:$|\/))/.test(onto ?? ""))
    throw new AwfError(
      "usage",
      `--onto: ${onto} clashes with the tasks' own branches. Choose another.`,
    );
  const target =
    onto === undefined
      ? undefined
      : await branch(onto, head).catch((error) => {
          throw new AwfError("usage", `--onto: ${messageOf(error)}`);
        });
  const base = target?.tip ?? head;
  return {
    project: { cwd, top, isCommitted: (file) => has(base, relative(top, file)) },
    base,
    notes: [
      ...(target ? [`· onto: ${onto}${target.exists ? "" : ", a new branch"}`] : []),
      ...(target?.dirtyIn === undefined
        ? []
        : [
            `! ${onto} is checked out in ${target.dirtyIn} with uncommitted changes. No task can land until you commit or stash them.`,
          ]),
    ],
  };
}
