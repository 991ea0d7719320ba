import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import type { CheckOut } from "@awf/engine";

type Files = Readonly<Record<string, string>> | undefined;

export interface TestFolder {
  readonly path: string;
  /** The folder is the user's own, so whatever has no script is done for real. */
  readonly isReal?: boolean;
  /** The temporary folder is no repository, so a worktree there is a plain copy of `files`. */
  readonly checkOut?: CheckOut;
  /** Makes the folder ready again after `leave`, and writes `files` over what is there. */
  enter(files: Files): void;
  /** A temporary folder with files in it stays until the process exits, for the test to look at. */
  leave(): void;
}

const leftBehind: string[] = [];

export function testFolder(cwd: string | undefined, files: Files): TestFolder {
  if (cwd !== undefined) {
    refuseFiles(files);
    return { path: resolve(cwd), isReal: true, enter: refuseFiles, leave: () => undefined };
  }

  const path = realpathSync(mkdtempSync(join(tmpdir(), "awf-test-")));
  layOut(path, files);
  return {
    path,
    async checkOut(worktree) {
      if (mkdirSync(worktree.path, { recursive: true })) layOut(worktree.path, files);
      return [];
    },
    enter(more) {
      mkdirSync(path, { recursive: true });
      layOut(path, more);
    },
    leave() {
      if (readdirSync(path).length === 0) remove(path);
      else if (leftBehind.push(path) === 1) process.once("exit", () => leftBehind.forEach(remove));
    },
  };
}

function refuseFiles(files: Files): void {
  if (files !== undefined)
    throw new Error("Give `files` or `cwd`, not both: `files` go in a temporary folder.");
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

export function layOut(path: string, files: Files): void {
  for (const [name, content] of Object.entries(files ?? {})) {
    const file = resolve(path, name);
    if (!file.startsWith(path + sep))
      throw new Error(`"${name}" in \`files\` must be a relative path.`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}
