import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { linesOf, nameOf } from "../output.ts";
import { changesBetween } from "./changes.ts";
import type { LandingRequest, Problem } from "./contract.ts";
import { filesWithMarkers } from "./markers.ts";
import type { Site } from "./site.ts";

/** The commit that is being merged into the worktree, if one is. */
export function mergeHeadOf({ own }: Site): string | undefined {
  const file = join(own, "MERGE_HEAD");
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  return /^[0-9a-f]{40,64}$/m.exec(readFileSync(file, "utf8"))?.[0];
}

export async function unmergedFiles(site: Site): Promise<string[]> {
  return [...new Set((await unmergedVersions(site)).map(({ name }) => name))];
}

/** One side's version of a file that is in conflict. */
interface Version {
  readonly name: string;
  readonly blob: string;
  readonly isOurs: boolean;
}

async function unmergedVersions({ git }: Site): Promise<Version[]> {
  return linesOf(await git(["ls-files", "--unmerged"])).map((line) => {
    const [, blob = "", stage, listed = ""] = /^\d+ (\w+) (\d)\t(.*)$/.exec(line) ?? [];
    return { name: nameOf(listed), blob, isOurs: stage === "2" };
  });
}

/** The conflict that is still unresolved in `tree`, if there is one. */
export async function conflictLeft(
  site: Site,
  { problems }: LandingRequest,
  tree: string,
  head: string,
  tip: string,
): Promise<Problem | undefined> {
  const earlier = problems.findLast((problem) => problem.kind === "conflict");
  const sides = { head: earlier?.head ?? head, tip: earlier?.tip ?? tip };
  const versions = await unmergedVersions(site);
  const conflicted = new Set([...(earlier?.files ?? []), ...versions.map(({ name }) => name)]);
  const marked = await filesWithMarkers(site, tree, sides, conflicted);

  // A binary or deleted file gets no markers: git leaves one side's version. That counts as a
  // resolution only if this landing has shown the conflict to its agent.
  const shown = new Set(problems.flatMap((it) => (it.kind === "conflict" ? it.files : [])));
  const unseen = versions.filter(({ name }) => !shown.has(name));
  const changes = unseen.length > 0 ? await changesBetween(site.git, head, tree) : [];
  const now = new Map(changes.map(({ name, to }) => [name, to]));
  const untouched = unseen.filter(({ name, blob, isOurs }) =>
    now.has(name) ? now.get(name) === blob : isOurs,
  );
  const files = [...new Set([...marked, ...untouched.map(({ name }) => name)])];
  return files.length > 0 ? { kind: "conflict", files, ...sides } : undefined;
}
