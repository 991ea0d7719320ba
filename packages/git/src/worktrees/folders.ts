import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** Holds a folder for each of the run's worktrees, unless a root is given. */
export function usualFolder(project: string, ref: string): string {
  return join(project, ".awf", "worktrees", ref);
}

/** Keeps a folder of awf's own, such as `.awf`, out of the `git status` of any checkout around it. */
export async function hideFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const ignore = join(folder, ".gitignore");
  // Writing empties the file first, and a `git status` at that moment would list the whole folder.
  if ((await readFile(ignore, "utf8").catch(() => "")) !== "*\n") await writeFile(ignore, "*\n");
}
