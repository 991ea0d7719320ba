import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { firstFew } from "@awf/core/internal";
import { objectId } from "../object-id.ts";
import { fileKindsIn, rawOnDisk } from "../on-disk.ts";
import { linesOf, nameOf, rawOf } from "../output.ts";
import type { TreeGit } from "../tree.ts";
import { placeAside } from "../worktrees/folders.ts";
import type { Note } from "../worktrees/repository.ts";

/**
 * Protects unsaved files from a restore. git deletes a folder that stands where `wanted` has a
 * file, and a file where `wanted` has a folder. If such an obstacle holds anything that `saved`
 * lacks, this moves it to a folder beside the checkout.
 */
export async function moveObstaclesAside(
  git: TreeGit,
  top: string,
  trees: { readonly wanted: string; readonly saved: string },
  note?: Note,
): Promise<void> {
  const [wanted, saved] = await Promise.all([
    entriesOf(git, trees.wanted),
    entriesOf(git, trees.saved),
  ]);
  const savedFiles = new Set(saved.filter(({ isFile }) => isFile).map(({ path }) => rawOf(path)));
  const look = fileKindsIn(top);
  const hasUnsaved = (folder: string): boolean =>
    readdirSync(rawOnDisk(top, folder), { withFileTypes: true, encoding: "latin1" }).some(
      (item) => {
        const path = `${folder}/${item.name}`;
        return item.isDirectory() ? hasUnsaved(path) : !savedFiles.has(path);
      },
    );

  const obstacles = wanted.flatMap(({ path, isFile }) => {
    const found = look(path);
    const isObstacle = isFile
      ? found === "folder" && hasUnsaved(rawOf(path))
      : (found === "file" || found === "unreadable") && !savedFiles.has(rawOf(path));
    return isObstacle ? [path] : [];
  });
  if (obstacles.length === 0) return;
  const aside = placeAside(top);
  note?.(
    `what stood in the checkpoint's way is now in ${aside}: ${firstFew(obstacles.map(nameOf))}`,
  );
  for (const path of obstacles.map(rawOf)) {
    mkdirSync(rawOnDisk(aside, dirname(path)), { recursive: true });
    renameSync(rawOnDisk(top, path), rawOnDisk(aside, path));
  }
}

/** Every entry of a tree, including folders and submodules. */
async function entriesOf(git: TreeGit, tree: string): Promise<{ path: string; isFile: boolean }[]> {
  return linesOf(await git(["ls-tree", "-r", "-t", objectId(tree)])).map((line) => ({
    path: line.slice(line.indexOf("\t") + 1),
    isFile: line.split(" ", 2)[1] === "blob",
  }));
}
