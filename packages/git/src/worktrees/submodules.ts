import { existsSync, readdirSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { realPath } from "@awf/files/internal";
import { git, isErrorExit, unlessNone } from "../git.ts";
import { fieldsOf } from "../output.ts";
import type { TreeGit } from "../tree.ts";
import type { Note, Repository } from "./repository.ts";

/** In a submodule: the commit that awf checked out, so that later ones can be told from it. */
export const SUBMODULE_START = "refs/awf/start";
const DRAFT = ".awf-clone";

interface Submodule {
  readonly path: string;
  readonly commit: string;
  readonly url: string;
}

interface Superproject {
  /** Its folder in the new worktree. */
  readonly folder: string;
  /** The same folder in the user's checkout. */
  readonly original: string;
  readonly commit: string;
  readonly git: TreeGit;
}

/**
 * Checks out the submodules of `commit`, from the user's checkout where that has them. Each is a
 * clone with its `.git` inside it. `git submodule update` would change the settings that all
 * worktrees share, and leave links that break when the project moves.
 */
export function fillSubmodules(
  repository: Repository,
  worktree: string,
  commit: string,
  note: Note,
): Promise<void> {
  const { top: original, git } = repository;
  return fillAll(repository, { folder: realPath(worktree), original, commit, git }, note);
}

async function fillAll(repository: Repository, around: Superproject, note: Note): Promise<void> {
  const { env, signal } = repository;
  if (!existsSync(join(around.folder, ".gitmodules"))) return;
  for (const submodule of await submodulesOf(around)) {
    const { path, commit, url } = submodule;
    const [folder, original] = [join(around.folder, path), join(around.original, path)];
    // A sparse checkout may leave it out, and a restored worktree may have a symlink in its place.
    if (!existsSync(folder) || realPath(folder) !== folder) continue;
    const run: TreeGit = (args, options) =>
      git(["-c", "core.hooksPath=/dev/null", ...args], { ...options, cwd: folder, env, signal });
    try {
      if (!existsSync(join(folder, ".git"))) await clone(run, folder, original, submodule);
    } catch (error) {
      if (!isErrorExit(error)) throw error;
      note(`the submodule ${path} is empty, since it could not be cloned: ${error.message}`);
      continue;
    }
    for (const place of ["", "refs/awf"].map((name) => join(folder, ".git", name)))
      for (const name of existsSync(place) ? readdirSync(place) : [])
        if (name.endsWith(".lock")) await rm(join(place, name));
    await run(["checkout", "--quiet", "--force", "--no-recurse-submodules", "--detach", commit]);
    await run(["update-ref", SUBMODULE_START, commit]);
    await run(["config", "--", "remote.origin.url", url]);
    await fillAll(repository, { folder, original, commit, git: run }, note);
  }
}

/**
 * Clones into a draft folder, so that the submodule's `.git` appears only once it has the commit.
 */
async function clone(
  run: TreeGit,
  folder: string,
  original: string,
  wanted: Submodule,
): Promise<void> {
  const { url, commit } = wanted;
  // The URL is the repository's, not the user's, so git allows it only the safe protocols.
  const limited = { variables: { GIT_PROTOCOL_FROM_USER: "0" } };
  const cloneFrom = ["clone", "--quiet", "--no-checkout", "--origin=origin", "--"];
  const removeDraft = () => rm(join(folder, DRAFT), { recursive: true, force: true });
  await removeDraft();
  try {
    if (existsSync(join(original, ".git"))) await run([...cloneFrom, original, DRAFT]);
    else await run([...cloneFrom, url, DRAFT], limited);
    if ((await unlessNone(run(["-C", DRAFT, "cat-file", "-e", commit]))) === undefined)
      await run(["-C", DRAFT, "fetch", "--quiet", "--", url, commit], limited);
    await rename(join(folder, DRAFT, ".git"), join(folder, ".git"));
  } finally {
    await removeDraft();
  }
}

/** The submodules to check out, without those that git's settings say to leave alone. */
async function submodulesOf({ git, commit, original }: Superproject): Promise<Submodule[]> {
  const settingsIn = async (...source: string[]): Promise<[string, string][]> => {
    const query = ["config", "-z", ...source, "--get-regexp", "^(submodule|remote\\.origin)\\."];
    const found = fieldsOf((await unlessNone(git(query))) ?? "");
    return found.map((setting) => setting.split("\n", 2) as [string, string]);
  };
  const declared = await settingsIn("--blob", `${commit}:.gitmodules`);
  const settings = new Map([...declared, ...(await settingsIn())]);
  const commits = new Map(
    fieldsOf(await git(["ls-tree", "-r", "-z", "--full-tree", commit])).flatMap((entry) => {
      const [, id, path] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? [];
      return id === undefined ? [] : [[path, id] as const];
    }),
  );
  return declared.flatMap(([key, path]) => {
    const setting = (name: string) => settings.get(key.replace(/path$/, name));
    const [id, url] = [commits.get(path), setting("url")];
    if (!key.endsWith(".path") || id === undefined || url === undefined) return [];
    const isDeclined = setting("update") === "none" || setting("active") === "false";
    if (isDeclined && !existsSync(join(original, path, ".git"))) return [];
    return {
      path,
      commit: id,
      url: absoluteUrl(url, settings.get("remote.origin.url") ?? original),
    };
  });
}

/** A submodule's URL may be relative to its superproject's, which may be `host:path`. */
function absoluteUrl(url: string, from: string): string {
  const [steps = ""] = /^(\.\.?\/)*/.exec(url) ?? [];
  if (steps === "") return url;
  let base = from.replace(/\/?$/, "/");
  for (const step of steps.split("/")) if (step === "..") base = base.replace(/[^/:]*\/$/, "");
  return base + url.slice(steps.length);
}
