import type { TreeGit } from "../tree.ts";
import { changesBetween } from "./changes.ts";
import type { Sides } from "./contract.ts";

const ANY_MARKER = /^(?:[<>|]{7,}(?: .*)?|={7,})\r?$/gm;
/** A landing merges by commit id, so its markers differ from those in a test's data or a manual. */
const LANDINGS_MARKER = /^>{7,} [0-9a-f]{40}/gm;

/**
 * The files of `tree` that have conflict markers left. In those that were `conflicted`, any marker
 * counts that neither side had. In the others, only one from a landing does.
 */
export async function filesWithMarkers(
  git: TreeGit,
  tree: string,
  { head, tip }: Sides,
  conflicted: ReadonlySet<string>,
): Promise<string[]> {
  const suspects = await changesBetween(git, tip, tree, ["--no-textconv", "-G^[<>|=]{7}"]);
  const ours = suspects.length > 0 ? await changesBetween(git, head, tree) : [];
  const textOf = async (blob?: string) => (blob ? git(["cat-file", "blob", blob]) : "");
  const marked: string[] = [];
  for (const { name, from, to, isSubmodule, wasSubmodule } of suspects) {
    if (!to || isSubmodule || wasSubmodule) continue;
    const [now, theirs] = [await textOf(to), await textOf(from)];
    const added = (marker: RegExp): number => count(now, marker) - count(theirs, marker);
    const mine = conflicted.has(name) && ours.find((it) => it.name === name && !it.wasSubmodule);
    if (added(LANDINGS_MARKER) > 0) marked.push(name);
    else if (mine && added(ANY_MARKER) > count(await textOf(mine.from), ANY_MARKER))
      marked.push(name);
  }
  return marked;
}

function count(text: string, marker: RegExp): number {
  return text.match(marker)?.length ?? 0;
}
