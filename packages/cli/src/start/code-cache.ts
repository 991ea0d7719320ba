import { isAscii } from "node:buffer";
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

/** A file is a checksum, then 1 if a command that succeeded has saved it, then V8's data. */
const [PROVEN_AT, DATA_AT] = [4, 8];
/** A process this old has probably run more code, and nobody will notice the time to save it. */
const LONG_SECONDS = 2;
const WRITABLE_BY_OTHERS = 0o022;

interface Saved {
  readonly data: Buffer;
  readonly proven: boolean;
}

interface Compiled {
  readonly name: string;
  readonly script: Script;
  readonly sourceSum: number;
  /** 0 if V8 got nothing from the cache. */
  readonly savedBytes: number;
  readonly proven: boolean;
}

/**
 * Where one command keeps its compiled code, since each runs other functions of a chunk.
 *
 * What is there gets executed, so it goes only where code is already trusted, and where no sandbox
 * may write: in the bundle's folder if that is this user's, and else in awf's home.
 */
export function cacheFolder(bundle: string, command = ""): string | undefined {
  const { AWF_HOME, HOME, NODE_OPTIONS, NODE_V8_COVERAGE } = process.env;
  // Cached code has no counters.
  if (NODE_V8_COVERAGE) return undefined;
  // V8 refuses data that was made under other flags of its own. It is slow to ask which it has.
  const hasFlags = process.execArgv.length > 0 || NODE_OPTIONS;
  const flags = hasFlags ? process.getBuiltinModule("node:v8").cachedDataVersionTag() : "plain";
  const word = /^[a-z-]{1,20}$/.test(command) ? command : "other";
  const leaf = `${process.version}-${process.arch}-${flags}/${word}`;
  if (isOwnFolder(bundle)) return `${bundle}/.code-cache/${leaf}`;
  const home = AWF_HOME || (HOME && join(HOME, ".awf"));
  return home ? resolve(home, "cache", "code", crc32(bundle).toString(16), leaf) : undefined;
}

function isOwnFolder(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return statSync(folder).uid === process.geteuid?.();
  } catch {
    return false;
  }
}

/** V8's compiled code, in a file for each script. No failure to read or write one is an error. */
export class CodeCache {
  readonly #folder: string | undefined;
  readonly #compiled: Compiled[] = [];

  /** With no folder, it only compiles. */
  constructor(folder: string | undefined) {
    this.#folder = folder;
  }

  /** The value of the expression in `source`. `name` is that of its file in the cache. */
  evaluate(name: string, filename: string, source: Buffer): unknown {
    const sourceSum = crc32(source);
    const saved = this.#folder ? read(`${this.#folder}/${name}.v8`, sourceSum) : undefined;
    const text = source.toString(isAscii(source) ? "latin1" : "utf8");
    const script = new Script(text, { filename, cachedData: saved?.data });
    const accepted = saved && !script.cachedDataRejected;
    this.#compiled.push({
      name,
      script,
      sourceSum,
      savedBytes: accepted ? saved.data.length : 0,
      proven: accepted ? saved.proven : false,
    });
    return script.runInThisContext();
  }

  /** Call it as the process ends: V8 compiles a function at its first call, and saves only those. */
  save(succeeded: boolean): void {
    const isLacking = (it: Compiled) => it.savedBytes === 0 || (succeeded && !it.proven);
    const isDue = this.#compiled.some(isLacking) || process.uptime() > LONG_SECONDS;
    if (!this.#folder || !isDue) return;
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      for (const compiled of this.#compiled) {
        const { name, script, sourceSum, savedBytes, proven } = compiled;
        const data = script.createCachedData();
        // It may be less, since V8 forgets functions that have not run for a while.
        if (data.length > savedBytes || isLacking(compiled))
          write(`${this.#folder}/${name}.v8`, sourceSum, { data, proven: proven || succeeded });
      }
    } catch {
      // The next process compiles the source again.
    }
  }
}

/** V8 compares only the source's length, and may crash on damaged data, so the checksum covers both. */
function read(file: string, sourceSum: number): Saved | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const { uid, mode, size } = fstatSync(descriptor);
    if (uid !== process.geteuid?.() || mode & WRITABLE_BY_OTHERS) return undefined;
    const bytes = Buffer.allocUnsafeSlow(size);
    if (readSync(descriptor, bytes, 0, size, 0) !== size) return undefined;
    const data = bytes.subarray(DATA_AT);
    if (bytes.readUInt32LE(0) !== crc32(data, sourceSum)) return undefined;
    return { data, proven: bytes[PROVEN_AT] === 1 };
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Renamed into place, so that of several writers one wins whole. */
function write(file: string, sourceSum: number, { data, proven }: Saved): void {
  const header = Buffer.alloc(DATA_AT);
  header.writeUInt32LE(crc32(data, sourceSum));
  header[PROVEN_AT] = Number(proven);
  const draft = join(dirname(file), `${process.pid}.tmp`);
  try {
    writeFileSync(draft, Buffer.concat([header, data]), { flag: "wx", mode: 0o600 });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
