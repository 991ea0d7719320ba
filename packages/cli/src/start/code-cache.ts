import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Script } from "node:vm";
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
  readonly saved: Saved | undefined;
}

/**
 * Where one command keeps its compiled code, since each runs other functions of a chunk.
 *
 * What is there gets executed, so it goes only where code is already trusted, and where no sandbox
 * may write: in the bundle's folder if that is this user's, and else in awf's home.
 */
export function cacheFolder(bundle: string, command = ""): string | undefined {
  const { AWF_HOME, HOME, NODE_OPTIONS = "", NODE_V8_COVERAGE } = process.env;
  // Cached code has no counters.
  if (NODE_V8_COVERAGE) return undefined;
  // V8 refuses data that was made under other flags.
  const flags = crc32(`${process.execArgv} ${NODE_OPTIONS}`).toString(16);
  const word = /^[a-z-]{1,20}$/.test(command) ? command : "other";
  const leaf = `${process.version}-${process.arch}-${flags}/${word}`;
  if (isOwnFolder(bundle)) return `${bundle}/.code-cache/${leaf}`;
  const home = AWF_HOME || (HOME && join(HOME, ".awf"));
  return home ? resolve(home, "cache", "code", crc32(bundle).toString(16), leaf) : undefined;
}

function isOwnFolder(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return fs.statSync(folder).uid === process.geteuid?.();
  } catch {
    return false;
  }
}

/** V8's compiled code, in a file for each chunk. No failure to read or write one is an error. */
export class CodeCache {
  readonly #folder: string;
  readonly #compiled: Compiled[] = [];

  constructor(folder: string) {
    this.#folder = folder;
  }

  script(name: string, source: Buffer, compile: (cachedData?: Buffer) => Script): Script {
    const sourceSum = crc32(source);
    const saved = read(`${this.#folder}/${name}.v8`, sourceSum);
    const script = compile(saved?.data);
    const accepted = script.cachedDataRejected ? undefined : saved;
    this.#compiled.push({ name, script, sourceSum, saved: accepted });
    return script;
  }

  /** Call it as the process ends: V8 compiles a function at its first call, and saves only those. */
  save(succeeded: boolean): void {
    const isLacking = ({ saved }: Compiled) => !saved || (succeeded && !saved.proven);
    if (!this.#compiled.some(isLacking) && process.uptime() < LONG_SECONDS) return;
    try {
      fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      for (const compiled of this.#compiled) {
        const { name, script, sourceSum, saved } = compiled;
        const fresh = script.createCachedData();
        // V8 also forgets functions that have not run for a while.
        const data = saved && saved.data.length >= fresh.length ? saved.data : fresh;
        if (data === fresh || isLacking(compiled)) {
          const proven = succeeded || saved?.proven === true;
          write(`${this.#folder}/${name}.v8`, sourceSum, { data, proven });
        }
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
    descriptor = fs.openSync(file, "r");
    const { uid, mode, size } = fs.fstatSync(descriptor);
    if (uid !== process.geteuid?.() || mode & WRITABLE_BY_OTHERS) return undefined;
    const bytes = Buffer.allocUnsafeSlow(size);
    if (fs.readSync(descriptor, bytes, 0, size, 0) !== size) return undefined;
    const data = bytes.subarray(DATA_AT);
    if (bytes.readUInt32LE(0) !== crc32(data, sourceSum)) return undefined;
    return { data, proven: bytes[PROVEN_AT] === 1 };
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Renamed into place, so that of several writers one wins whole. */
function write(file: string, sourceSum: number, { data, proven }: Saved): void {
  const header = Buffer.alloc(DATA_AT);
  header.writeUInt32LE(crc32(data, sourceSum));
  header[PROVEN_AT] = Number(proven);
  const draft = join(dirname(file), `${process.pid}.tmp`);
  try {
    fs.writeFileSync(draft, Buffer.concat([header, data]), { flag: "wx", mode: 0o600 });
    fs.renameSync(draft, file);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}
