import { lstatSync, readFileSync } from "node:fs";
import { fileKindsIn, onDisk } from "../on-disk.ts";
import { changesBetween } from "./changes.ts";
import type { Sides } from "./contract.ts";
import type { Site } from "./site.ts";

const ANY_MARKER = /^(?:[<>|]{7,}(?: .*)?|={7,})\r?$/gm;
/** A landing merges by commit id, so its markers differ from any in test data or documentation. */
const LANDINGS_MARKER = /^>{7,} [0-9a-f]{40}/gm;
/** A conflict between two of git-lfs's pointers is a few lines long. */
const POINTER_BYTES = 4096;

/**
 * The files of `tree` that still have conflict markers. In a `conflicted` file, any marker counts
 * that neither side had. In other files, only a landing's marker counts.
 */
export async function filesWithMarkers(
  site: Site,
  tree: string,
  { head, tip }: Sides,
  conflicted: ReadonlySet<string>,
): Promise<string[]> {
  const { git } = site;
  // Without `--text`, git would not search a file with the attribute `-diff`, though it merges it
  // as text.
  const search = ["--text", "--no-textconv", "-G^[<>|=]{7}"];
  const suspects = await changesBetween(git, tip, tree, search);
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
  if (conflicted.size === 0) return marked;
  const pointers = (await changesBetween(git, tip, tree)).filter(
    ({ name, listed }) => conflicted.has(name) && isMarkedPointer(site.tree.path, listed),
  );
  return [...new Set([...marked, ...pointers.map(({ name }) => name)])];
}

/** git-lfs would store the markers as the file's contents, so that no blob in `tree` shows them. */
function isMarkedPointer(top: string, listed: string): boolean {
  if (fileKindsIn(top)(listed) !== "file") return false;
  const file = onDisk(top, listed);
  const stats = lstatSync(file);
  if (!stats.isFile() || stats.size > POINTER_BYTES) return false;
  const text = readFileSync(file, "utf8");
  return /^oid sha256:/m.test(text) && count(text, LANDINGS_MARKER) > 0;
}

function count(text: string, marker: RegExp): number {
  return text.match(marker)?.length ?? 0;
}
