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

/** One call's own copy of an index. No two calls share a lock, so a kill leaves none in the way. */
export interface PrivateIndex {
  readonly file: string;
  /** Fills it from the cache. False if that has nothing for this checkout. */
  load(): Promise<boolean>;
  /** Moves it to the cache. */
  keep(): Promise<void>;
}

export async function withPrivateIndex<Value>(
  tree: Tree,
  { cache }: Caching,
  use: (index: PrivateIndex) => Promise<Value>,
): Promise<Value> {
  if (cache !== undefined) await prepare(cache);
  const folder = await mkdtemp(cache ? join(cache, WORKING) : join(tmpdir(), "awf-index-"));
  const file = join(folder, "index");
  const name = createHash("sha256").update(tree.path).digest("hex").slice(0, 16);
  const kept = cache && join(cache, `${name}.index`);
  try {
    return await use({
      file,
      load: async () => (kept ? copyIndex(kept, file) : false),
      keep: async () => (kept ? rename(file, kept).catch(() => undefined) : undefined),
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * git reads again each file that is as new as the index, since an edit within that second may not
 * show in its times. So the copy must not look newer than the original.
 */
export async function copyIndex(from: string, to: string): Promise<boolean> {
  try {
    const seconds = Math.floor((await stat(from)).mtimeMs / 1000);
    await copyFile(from, to);
    await utimes(to, seconds, seconds);
    return true;
  } catch {
    await rm(to, { force: true });
    return false;
  }
}

async function prepare(cache: string): Promise<void> {
  await mkdir(cache, { recursive: true });
  for (const name of await readdir(cache)) {
    if (!name.startsWith(WORKING)) continue;
    const found = await stat(join(cache, name)).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > ABANDONED_MS)
      await rm(join(cache, name), { recursive: true, force: true });
  }
}
