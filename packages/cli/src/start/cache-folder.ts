import {
  accessSync,
  constants,
  lstatSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { crc32 } from "node:zlib";

/** What has not been saved for this long is taken for unused. A mistake costs one compilation. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

export interface CacheFolder {
  /** Holds nothing but compiled code. */
  readonly root: string;
  /** Under `root`: the install's folder if several share it, then the Node's, then the command's. */
  readonly path: string;
}

/**
 * The folder for one command's compiled code. Each command has its own, since each calls different
 * functions. The cache gets executed, so it goes only where code is already trusted and no sandbox
 * may write: in the bundle's folder if this user owns that, and otherwise in awf's home.
 */
export function cacheFolder(bundle: string, command = ""): CacheFolder | undefined {
  const { AWF_HOME, HOME, NODE_OPTIONS, NODE_V8_COVERAGE } = process.env;
  // Cached code has no coverage counters.
  if (NODE_V8_COVERAGE) return undefined;
  // V8 refuses data that was made under different V8 flags. Asking for them is slow, so ask only if
  // any is set.
  const hasFlags = process.execArgv.length > 0 || NODE_OPTIONS;
  const flags = hasFlags ? process.getBuiltinModule("node:v8").cachedDataVersionTag() : "plain";
  const word = /^[a-z-]{1,20}$/.test(command) ? command : "other";
  const leaf = `${process.version}-${process.arch}-${flags}/${word}`;
  if (isOwnFolder(bundle)) {
    const root = `${bundle}/.code-cache`;
    return { root, path: `${root}/${leaf}` };
  }
  const home = AWF_HOME || (HOME && join(HOME, ".awf"));
  if (!home) return undefined;
  const root = resolve(home, "cache", "code");
  return { root, path: `${root}/${crc32(bundle).toString(16)}/${leaf}` };
}

function isOwnFolder(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return statSync(folder).uid === process.geteuid?.();
  } catch {
    return false;
  }
}

/** Removes the old folders of other Nodes and installs, and this command's old files. */
export function prune({ root, path }: CacheFolder, filesInUse: readonly string[]): void {
  removeOld(path, filesInUse);
  for (let own = dirname(path); own !== root; own = dirname(own)) {
    utimesSync(own, new Date(), new Date());
    removeOld(dirname(own));
  }
}

function removeOld(folder: string, except: readonly string[] = []): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (!except.includes(name) && Date.now() - lstatSync(path).mtimeMs > KEPT_MS)
      rmSync(path, { recursive: true, force: true });
  }
}
