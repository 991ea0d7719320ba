import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { bytesOf, linesOf } from "../checkpoints/plumbing.ts";
import { quotedFew } from "../file-list.ts";
import type { Change } from "./changes.ts";
import { type LandingRequest, Refusal } from "./contract.ts";
import { plumbingIn, type Site, siteOf } from "./site.ts";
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
  const listing = await site.git(["worktree", "list", "--porcelain"]);
  const all = listing.split("\n\n").map(linesOf);
  const paths = all.map(([first = ""]) => first.slice("worktree ".length));
  refuseIfClaimed(common, paths[0] ?? common, onto);

  const sites: Site[] = [];
  for (const [place, lines] of all.entries()) {
    if (!lines.includes(`branch refs/heads/${onto}`)) continue;
    const path = place === 0 ? await mainCheckout(site, paths[0] ?? "") : (paths[place] ?? "");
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
  const linked = join(common, "worktrees");
  const names = existsSync(linked) ? readdirSync(linked) : [];
  for (const own of [common, ...names.map((name) => join(linked, name))]) {
    for (const [file, what] of Object.entries(CLAIMS)) {
      const named = linesIn(join(own, file));
      if (!named.includes(onto) && !named.includes(`refs/heads/${onto}`)) continue;
      const path = own === common ? main : dirname(linesIn(join(own, "gitdir"))[0] ?? own);
      throw new Refusal(`A ${what} of ${onto} is in progress in ${path}. Finish or abort it.`);
    }
  }
}

function linesIn(file: string): string[] {
  try {
    return lstatSync(file).isFile() ? readFileSync(file, "utf8").split("\n") : [];
  } catch {
    return [];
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

/**
 * The untracked files that `changes` would overwrite, including the ignored ones, which git would
 * not protect. Paths are in Latin-1 here, one character per byte.
 */
function filesInTheWay(top: string, changes: readonly Change[]): string[] {
  const bytes = ({ listed }: Change): string => bytesOf(listed).toString("latin1");
  const at = (path: string): Buffer =>
    Buffer.concat([Buffer.from(`${top}/`), Buffer.from(path, "latin1")]);
  const statsOf = (path: string) => lstatSync(at(path), { throwIfNoEntry: false });
  const leaving = changes.filter((it) => it.from && !it.wasSubmodule).map(bytes);
  // On a case-insensitive file system, a file renamed to another case seems to exist already.
  const tracked = new Set(leaving.map((path) => path.toLowerCase()));
  const inodes = new Set(leaving.map((path) => inodeOf(at(path))));
  const isTracked = (path: string): boolean =>
    tracked.has(path.toLowerCase()) && inodes.has(inodeOf(at(path)));
  const untrackedAt = (path: string): string[] => {
    if (!statsOf(path)?.isDirectory()) return isTracked(path) ? [] : [path];
    return readdirSync(at(path), "latin1").flatMap((name) => untrackedAt(`${path}/${name}`));
  };

  const arriving = changes.filter((it) => it.to && (!it.from || it.wasSubmodule > it.isSubmodule));
  const found = arriving.flatMap((change) => {
    const names = bytes(change).split("/");
    for (let depth = 1; depth <= names.length; depth++) {
      const path = names.slice(0, depth).join("/");
      const stats = statsOf(path);
      if (!stats) break;
      if (!stats.isDirectory() || (depth === names.length && !change.isSubmodule))
        return untrackedAt(path);
    }
    return [];
  });
  return [...new Set(found)].map((path) => Buffer.from(path, "latin1").toString());
}

function inodeOf(path: Buffer): number | undefined {
  try {
    return lstatSync(path).ino;
  } catch {
    return undefined;
  }
}
