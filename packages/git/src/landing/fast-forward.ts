import { existsSync, lstatSync, readFileSync, rmSync } from "node:fs";
import { replaceFile } from "@awf/files/internal";
import { isErrorExit } from "../git.ts";
import { objectId } from "../object-id.ts";
import { fileKindsIn, onDisk } from "../on-disk.ts";
import { linesOf } from "../output.ts";
import type { TreeGit } from "../tree.ts";
import { type Change, changesBetween, removeFile } from "./changes.ts";
import { checkoutsOf, checkReady } from "./checkouts.ts";
import { type LandingRequest, Refusal } from "./contract.ts";
import { type DraftIndex, draftIndex, lockIndex, unlockIndex } from "./index-lock.ts";
import { type Site, sharedFile } from "./site.ts";
import { swapTip, type Target, tipOf } from "./target.ts";

type Request = Pick<LandingRequest, "onto" | "isConfined" | "beforeUsing" | "log">;

/**
 * Kept on disk while a branch and its checkouts may disagree, so that the next landing can finish
 * the move.
 */
interface Move {
  readonly from: string;
  readonly to: string;
  /** The git folders of the checkouts. */
  readonly folders: readonly string[];
}

const READ_TREE = ["read-tree", "--no-recurse-submodules", "-m"];
/** git writes a large file in pieces, so a half-written file's size is a multiple of this. */
const PAGE_BYTES = 4096;

/**
 * Moves `target` to `commit`, and its checkouts with it. Returns false if the branch has moved
 * since it was read. The branch moves first, so that a failed compare-and-swap leaves nothing to
 * undo.
 */
export async function fastForward(
  site: Site,
  request: Request,
  target: Target,
  commit: string,
  changes: readonly Change[],
): Promise<boolean> {
  const { onto } = request;
  const checkouts = await checkoutsOf(site, request);
  if (checkouts.length === 0) return swapTip(site, target, commit);

  const move: Move = { from: target.tip, to: commit, folders: checkouts.map(({ own }) => own) };
  const file = fileOfMove(site, onto);
  replaceFile(file, JSON.stringify(move));
  const drafts: DraftIndex[] = [];
  let moved = false;
  try {
    for (const checkout of checkouts) {
      await lockIndex(checkout, onto);
      if (!(await checkReady(checkout, target, changes))) return false;
      drafts.push(await dryRunUpdate(checkout, onto, move));
    }
    moved = await swapTip(site, target, commit);
  } finally {
    if (!moved) endMove(file, onto, move);
  }
  if (!moved) return false;

  try {
    for (const draft of drafts) {
      await draft.git([...READ_TREE, "-u", move.from, move.to]);
      draft.install();
    }
    endMove(file, onto, move);
  } catch {
    await finishFastForward(site, request);
  }
  return true;
}

/** Brings the checkouts of `onto` up to date, if a landing was cut off after it had moved the branch. */
export async function finishFastForward(site: Site, request: Request): Promise<void> {
  const { onto } = request;
  const file = fileOfMove(site, onto);
  if (!existsSync(file)) return;
  const move = JSON.parse(readFileSync(file, "utf8")) as Move;
  await request.beforeUsing?.(move.to);
  try {
    const hasMoved = (await tipOf(site.git, onto)) === move.to;
    for (const checkout of hasMoved ? await checkoutsOf(site, request) : []) {
      if (!move.folders.includes(checkout.own)) continue;
      await lockIndex(checkout, onto);
      await finishFiles(checkout, move);
    }
    endMove(file, onto, move);
  } catch (error) {
    // The move stays on disk, so the next landing tries again.
    for (const own of move.folders) unlockIndex(own, onto);
    request.log(
      `${onto} has moved, but the files of its checkout could not be updated: ${(error as Error).message}. Commit nothing there until you have run: git read-tree -m -u ${move.from} ${move.to}`,
    );
  }
}

function fileOfMove(site: Site, onto: string): string {
  return sharedFile(site, onto, "move");
}

function endMove(file: string, onto: string, { folders }: Move): void {
  for (const own of folders) unlockIndex(own, onto);
  rmSync(file, { force: true });
}

/**
 * Tries the update without writing files. git may refuse for a change that `status` hides, as with
 * `--skip-worktree`.
 */
async function dryRunUpdate(checkout: Site, onto: string, { from, to }: Move): Promise<DraftIndex> {
  try {
    const draft = await draftIndex(checkout);
    await draft.git([...READ_TREE, "-u", "--dry-run", from, to]);
    return draft;
  } catch (error) {
    if (!isErrorExit(error)) throw error;
    throw new Refusal(
      `${onto} is checked out in ${checkout.tree.path}, which git cannot fast-forward: ${error.message}`,
    );
  }
}

/**
 * Finishes an update that was cut off. Each file may be old, new, missing or half written. Any
 * other content is the user's edit, and stays.
 */
async function finishFiles(checkout: Site, move: Move): Promise<void> {
  const [from, to] = [objectId(move.from), objectId(move.to)];
  const top = checkout.tree.path;
  const { git, install } = await draftIndex(checkout);
  const namesOf = async (...query: string[]): Promise<Set<string>> =>
    new Set(linesOf(await git([...query, "--name-only", "--no-renames"])));
  const behind = await namesOf("diff-index", "--cached", to);
  const changes = (await changesBetween(git, from, to)).filter(({ listed }) => behind.has(listed));
  if (changes.length === 0) return;

  const notOld = await namesOf("diff-files", "--ignore-submodules");
  await git([...READ_TREE, "-i", from, to]);
  await git(["update-index", "-q", "--ignore-submodules", "--refresh"]);
  const notNew = await namesOf("diff-files", "--ignore-submodules=dirty");
  const pending = changes.filter(({ to, listed }) => to === undefined || notNew.has(listed));
  const look = fileKindsIn(top);
  for (const change of pending.filter(({ listed }) => look(listed) === "file")) {
    const isOld = change.from !== undefined && !notOld.has(change.listed);
    if (isOld || (await isHalfWritten(git, top, change))) removeFile(top, change);
  }
  const lookAgain = fileKindsIn(top);
  const missing = pending.filter(({ to, listed }) => to && lookAgain(listed) === "absent");
  const input = missing.map(({ listed }) => `${listed}\n`).join("");
  await git(["checkout-index", "--index", "--stdin"], { input });
  install();
}

async function isHalfWritten(git: TreeGit, top: string, change: Change): Promise<boolean> {
  const { size } = lstatSync(onDisk(top, change.listed));
  if (change.to === undefined || change.isSubmodule || size % PAGE_BYTES !== 0) return false;
  return size < Number(await git(["cat-file", "-s", change.to]));
}
