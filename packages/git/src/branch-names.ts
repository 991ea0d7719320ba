/** What `git help check-ref-format` forbids, anywhere in a name or in one of its folders. */
const FORBIDDEN = /[\0- \x7f~^:?*[\\]|\.\.|@\{|\.$|(^|\/)(\.|\/|$)|\.lock(\/|$)/;

/**
 * Applies git's own rules, and also refuses names that git's commands would read as a flag or as
 * another ref. Starts no process, so that a workflow's test can use it.
 */
export function isBranchName(name: string): boolean {
  return !/^(-|HEAD$|@$)/.test(name) && !FORBIDDEN.test(name);
}

/** Throws unless git would allow `branch` beside the branches `others`. */
export function checkBranchName(branch: string, others: readonly string[]): void {
  if (!isBranchName(branch)) {
    throw new Error(
      `${JSON.stringify(branch)} is not a valid name for a git branch. \`git help check-ref-format\` has the rules`,
    );
  }
  const clash = others.find((other) => nests(branch, other));
  if (clash !== undefined) {
    throw new Error(
      `git cannot have a branch ${branch} beside the branch ${clash}, since one name would be a folder of the other. Choose another name, or rename ${clash}`,
    );
  }
}

export function checkedOutError(branch: string, path: string): Error {
  return new Error(
    `the branch ${branch} is checked out in ${path}, and git allows that in one folder only. Switch that folder to another branch`,
  );
}

/** Why no work can land on a branch of this name. */
export function targetProblem(name: string): string | undefined {
  // git allows a branch named refs/heads/main, but a user who writes that here means main.
  if (!name.startsWith("refs/") && isBranchName(name)) return undefined;
  return `${JSON.stringify(name)} is not a valid branch name. Choose another.`;
}

/** Whether one name would be a folder of the other, so that git cannot have both branches. */
export function nests(one: string, other: string): boolean {
  return one.startsWith(`${other}/`) || other.startsWith(`${one}/`);
}
