import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { quotedFew } from "../file-list.ts";
import { linesOf } from "../output.ts";
import { plumbingIn } from "../plumbing.ts";
import { ownerOf, ownFoldersIn, textOf } from "../worktrees/links.ts";
import { listCheckouts } from "../worktrees/list.ts";
import type { Change } from "./changes.ts";
import { type LandingRequest, Refusal } from "./contract.ts";
import { filesInTheWay } from "./in-the-way.ts";
import { type Site, siteOf } from "./site.ts";
import type { Target } from "./target.ts";

/** The files in which a rebase or bisect names the branches that it will move or return to. */
const CLAIMS: Readonly<Record<string, string>> = {
  "rebase-merge/head-name": "rebase",
  "rebase-merge/update-refs": "rebase",
  "rebase-apply/head-name": "rebase",
  BISECT_START: "bisect",
};

const UNFINISHED: Readonly<Record<string, string>> = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  sequencer: "cherry-pick or revert",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase or `git am`",
  BISECT_START: "bisect",
};

/** What git is in the middle of in a checkout, such as "rebase". */
export function unfinishedIn({ own }: Site): string[] {
  return Object.entries(UNFINISHED).flatMap(([file, what]) =>
    existsSync(join(own, file)) ? what : [],
  );
}

/** The checkouts that are on `onto`. Refuses while any checkout is rebasing or bisecting `onto`. */
export async function checkoutsOf(
  site: Site,
  { onto, isConfined }: Pick<LandingRequest, "onto" | "isConfined">,
): Promise<Site[]> {
  const { tree, common } = site;
  const all = await listCheckouts(site.git);
  const [main] = all;
  refuseIfClaimed(common, main?.path ?? common, onto);

  const sites: Site[] = [];
  for (const listed of all.filter(({ branch }) => branch === onto)) {
    const path = listed === main ? await mainCheckout(site, listed.path) : listed.path;
    if (!existsSync(join(path, ".git"))) continue;
    // A filter in that checkout could run a file that the landing has just put there.
    const confined = tree.confined || isConfined(path);
    const found = await siteOf({ ...tree, path, copied: [], confined });
    if (realpathSync(found.common) === realpathSync(common)) sites.push(found);
  }
  return sites;
}

/** For a submodule, and with `--separate-git-dir`, git lists its own folder as the main checkout. */
async function mainCheckout({ tree, common }: Site, listedPath: string): Promise<string> {
  if (existsSync(join(listedPath, ".git"))) return listedPath;
  for (const path of [tree.repository, listedPath]) {
    const git = plumbingIn({ ...tree, path, confined: false });
    const found = await git(["rev-parse", "--show-toplevel", "--absolute-git-dir"]).catch(() => "");
    const [top, own] = linesOf(found);
    if (top && own && realpathSync(own) === realpathSync(common)) return top;
  }
  throw new Refusal(`The main checkout of ${common} cannot be found. Start the run in it.`);
}

function refuseIfClaimed(common: string, main: string, onto: string): void {
  for (const own of [common, ...ownFoldersIn(common)]) {
    for (const [file, what] of Object.entries(CLAIMS)) {
      const named = linesOf(textOf(join(own, file)) ?? "");
      if (!named.includes(onto) && !named.includes(`refs/heads/${onto}`)) continue;
      const path = own === common ? main : dirname(ownerOf(own) ?? own);
      throw new Refusal(`A ${what} of ${onto} is in progress in ${path}. Finish or abort it.`);
    }
  }
}

/**
 * Refuses unless `changes` can be made in the checkout with nothing lost. False if the checkout is
 * no longer at the tip of `target`, because the user has just committed or switched branch.
 */
export async function checkReady(
  checkout: Site,
  { name, tip, exists }: Target,
  changes: readonly Change[],
): Promise<boolean> {
  const { path } = checkout.tree;
  const refuse = (why: string): never => {
    throw new Refusal(`${name} is checked out in ${path}, ${why}`);
  };
  if (!exists) refuse("and has no commit yet. Make its first commit, or switch branch there.");
  const [unfinished] = unfinishedIn(checkout);
  if (unfinished) refuse(`where a ${unfinished} is in progress. Finish or abort it.`);

  // A fast-forward leaves the files of a submodule alone.
  const status = ["status", "--porcelain=v2", "--branch", "-uno", "--ignore-submodules=all"];
  const lines = linesOf(await checkout.git(["--no-optional-locks", ...status]));
  if (!lines.includes(`# branch.oid ${tip}`) || !lines.includes(`# branch.head ${name}`))
    return false;
  if (lines.some((line) => !line.startsWith("#")))
    refuse("which has uncommitted changes. Commit or stash them, or switch branch there.");
  const inTheWay = filesInTheWay(path, changes);
  if (inTheWay.length > 0) {
    refuse(
      `where the landing would overwrite what git does not track: ${quotedFew(inTheWay)}. Move that away.`,
    );
  }
  return true;
}
