import { constants } from "node:fs";
import { copyFile, lstat, mkdir, readlink, rm, symlink } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { firstFew } from "@awf/core/internal";
import { isWithin, realPath } from "@awf/files/internal";
import type { Checkpoint } from "../checkpoints/save.ts";
import { objectId } from "../object-id.ts";
import { fieldsOf } from "../output.ts";
import { gitIn, type Tree } from "../tree.ts";
import type { Note, Repository } from "./repository.ts";

/**
 * The untracked and ignored files that `patterns` match in the user's checkout, relative to its top.
 * git does the looking, and enters no symlink and no other repository.
 */
async function filesToCopy(
  { cwd, top, git }: Repository,
  patterns: readonly string[],
  note: Note,
): Promise<string[]> {
  const files = new Set<string>();
  for (const pattern of patterns) {
    const named = isAbsolute(pattern) ? realPath(pattern) : resolve(cwd, pattern);
    if (!isWithin(named, top)) {
      throw new Error(
        `\`copy\` names ${pattern}, which is outside the repository, ${top}. Have \`setup\` fetch such a file`,
      );
    }
    const glob = relative(cwd, named) || ".";
    const query = ["ls-files", "-z", "--others", "--full-name", "--exclude=.awf/", "--"];
    const found = fieldsOf(await git([...query, `:(glob)${glob}`, `:(glob)${glob}/**`]));
    const plain = found.filter((file) => !file.endsWith("/"));
    if (plain.length === 0) note(`\`copy\` found no untracked file for ${pattern}`);
    for (const file of plain) files.add(file);
  }
  return [...files];
}

/**
 * Copies what `patterns` match into a worktree, and returns all the copies that the worktree then
 * has. Nothing is read or written through a symlink. Tracked files are kept, and so are the files
 * of the checkpoint that the worktree was restored from. Any other file is replaced, because it may
 * be a copy that a killed attempt had not yet recorded.
 */
export async function copyFiles(
  repository: Repository,
  { tree, checkpoint }: { readonly tree: Tree; readonly checkpoint?: Checkpoint },
  patterns: readonly string[],
  note: Note,
): Promise<string[]> {
  const { top } = repository;
  const files = await filesToCopy(repository, patterns, note);
  if (files.length === 0) return [...tree.copied];
  const kept = new Set(fieldsOf(await gitIn(tree)(["ls-files", "-z"])));
  if (checkpoint) {
    const query = ["ls-tree", "-r", "-z", "--name-only", "--full-tree", objectId(checkpoint.tree)];
    for (const file of fieldsOf(await repository.git(query))) kept.add(file);
  }
  const copied = new Set(tree.copied.filter((file) => !kept.has(file)));
  const worktree = realPath(tree.path);
  const refused: string[] = [];
  for (const file of files.filter((name) => !kept.has(name))) {
    const [from, to] = [join(top, file), join(worktree, file)];
    const link = (await lstat(from)).isSymbolicLink() ? await readlink(from) : undefined;
    const leadsOut =
      link !== undefined && (isAbsolute(link) || !isWithin(resolve(from, "..", link), top));
    if (leadsOut || !(await makeFolders(worktree, dirname(file)))) {
      refused.push(file);
      continue;
    }
    if ((await lstat(to).catch(() => undefined))?.isDirectory()) continue;
    await rm(to, { force: true });
    if (link !== undefined) await symlink(link, to);
    else await copyFile(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    copied.add(file);
  }
  if (refused.length > 0) note(`\`copy\` follows no symlink, and so left out ${firstFew(refused)}`);
  return [...copied];
}

/** Makes `folder` inside `top`. False if a symlink or a file is in its way. */
export async function makeFolders(top: string, folder: string): Promise<boolean> {
  let path = top;
  for (const name of folder.split("/")) {
    path = join(path, name);
    const found = await lstat(path).catch(() => undefined);
    if (!found) await mkdir(path);
    else if (!found.isDirectory()) return false;
  }
  return true;
}
