import { createHash } from "node:crypto";
import { copyFile, mkdir, mkdtemp, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Tree } from "../tree.ts";

/** No save takes this long, so a working copy of this age was left by a killed process. */
const ABANDONED_MS = 60 * 60 * 1000;
const WORKING = "working-";

export interface Caching {
  /**
   * A folder that no sandboxed agent can write. It keeps an index for each checkout, so that the
   * next call reads only the files that have changed. It may be deleted at any time.
   */
  readonly cache?: string;
}

/**
 * One call's own copy of an index. No two calls share a lock, so a kill leaves no lock in the way.
 */
export interface PrivateIndex {
  readonly file: string;
  /** Fills the index from the cache. `undefined` if the cache has nothing for this checkout. */
  load(): Promise<CachedIndex | undefined>;
  /** Moves the index to the cache. `tree` is git's id for the files that it holds. */
  keep(tree: string): Promise<void>;
}

export interface CachedIndex {
  /** git's id for the files that it holds. */
  readonly tree: string;
  readonly writtenAt: number;
}

export async function withPrivateIndex<Value>(
  tree: Tree,
  { cache }: Caching,
  use: (index: PrivateIndex) => Promise<Value>,
): Promise<Value> {
  const names = cache ? await prepare(cache) : [];
  const folder = await mkdtemp(cache ? join(cache, WORKING) : join(tmpdir(), "awf-index-"));
  const file = join(folder, "index");
  // A cached index's name ends with its tree's id, so that one rename sets both.
  const prefix = `${createHash("sha256").update(tree.path).digest("hex").slice(0, 16)}-`;
  const pathOf = (id: string): string => join(cache ?? "", prefix + id);
  const cached = names.flatMap((name) =>
    name.startsWith(prefix) ? name.slice(prefix.length) : [],
  );

  async function load(): Promise<CachedIndex | undefined> {
    const [id] = cached;
    if (id === undefined) return undefined;
    const writtenAt = await copyIndex(pathOf(id), file);
    return writtenAt === undefined ? undefined : { tree: id, writtenAt };
  }
  async function keep(id: string): Promise<void> {
    if (!cache) return;
    await rename(file, pathOf(id));
    await Promise.all(cached.map((other) => other !== id && rm(pathOf(other), { force: true })));
  }
  try {
    return await use({ file, load, keep: (id) => keep(id).catch(() => undefined) });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Copies an index and keeps its modification time. git rereads each file that is as new as the
 * index, because an edit within that second may not show in the file's times. So the copy must not
 * look newer than the original. Returns the original's time, or `undefined` if the copy fails.
 */
export async function copyIndex(from: string, to: string): Promise<number | undefined> {
  try {
    const { mtimeMs } = await stat(from);
    const seconds = Math.floor(mtimeMs / 1000);
    await copyFile(from, to);
    await utimes(to, seconds, seconds);
    return mtimeMs;
  } catch {
    await rm(to, { force: true });
    return undefined;
  }
}

/** Creates the cache, removes abandoned working copies, and returns the names that were in it. */
async function prepare(cache: string): Promise<string[]> {
  await mkdir(cache, { recursive: true });
  const names = await readdir(cache);
  for (const name of names) {
    if (!name.startsWith(WORKING)) continue;
    const found = await stat(join(cache, name)).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > ABANDONED_MS)
      await rm(join(cache, name), { recursive: true, force: true });
  }
  return names;
}
