import { isAscii } from "node:buffer";
import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { type CacheFolder, prune } from "./cache-folder.ts";

/** A cache file holds a checksum, then 1 if a successful command saved it, and then V8's data. */
const [FROM_SUCCESS_AT, DATA_AT] = [4, 8];
/**
 * After a process this long, save again: it has probably compiled more code, and nobody will
 * notice.
 */
const LONG_SECONDS = 2;
/** On a busy machine every process is that old, and a save takes 50 ms of CPU from the others. */
const SAVE_GAP_MS = 60_000;
const WRITABLE_BY_OTHERS = 0o022;

interface Saved {
  readonly data: Buffer;
  readonly fromSuccess: boolean;
}

interface Compiled {
  readonly file: string;
  readonly script: Script;
  readonly sourceSum: number;
  /** 0 if V8 got nothing from the cache. */
  readonly savedBytes: number;
  readonly fromSuccess: boolean;
}

/** V8's compiled code, in a file for each script. No failure to read or write one is an error. */
export class CodeCache {
  readonly #folder: CacheFolder | undefined;
  readonly #compiled: Compiled[] = [];

  /** With no folder, it only compiles. */
  constructor(folder: CacheFolder | undefined) {
    this.#folder = folder;
  }

  /** Evaluates the expression in `source`. `name` names its file in the cache. */
  evaluate(name: string, filename: string, source: Buffer): unknown {
    const sourceSum = crc32(source);
    const file = `${name}.v8`;
    const saved = this.#folder && read(`${this.#folder.path}/${file}`, sourceSum);
    const text = source.toString(isAscii(source) ? "latin1" : "utf8");
    const script = new Script(text, { filename, cachedData: saved?.data });
    const accepted = saved && !script.cachedDataRejected;
    this.#compiled.push({
      file,
      script,
      sourceSum,
      savedBytes: accepted ? saved.data.length : 0,
      fromSuccess: accepted ? saved.fromSuccess : false,
    });
    return script.runInThisContext();
  }

  /** Call it as the process ends: V8 compiles a function at its first call, and saves only those. */
  save(succeeded: boolean): void {
    const needsSaving = (it: Compiled) => it.savedBytes === 0 || (succeeded && !it.fromSuccess);
    if (!this.#folder) return;
    const { path } = this.#folder;
    try {
      if (!this.#compiled.some(needsSaving) && !mayAddTo(path)) return;
      mkdirSync(path, { recursive: true, mode: 0o700 });
      utimesSync(path, new Date(), new Date());
      for (const compiled of this.#compiled) {
        const { file, script, sourceSum, savedBytes, fromSuccess } = compiled;
        const data = script.createCachedData();
        // The new data may be smaller, since V8 discards functions that have not run for a while.
        if (data.length > savedBytes || needsSaving(compiled))
          write(`${path}/${file}`, sourceSum, {
            data,
            fromSuccess: fromSuccess || succeeded,
          });
      }
      const filesInUse = this.#compiled.map(({ file }) => file);
      prune(this.#folder, filesInUse);
    } catch {
      // The next process compiles the source again.
    }
  }
}

/** The folder's time is that of the last save, even of one that found nothing to add. */
function mayAddTo(folder: string): boolean {
  if (process.uptime() <= LONG_SECONDS) return false;
  return Math.abs(Date.now() - statSync(folder).mtimeMs) > SAVE_GAP_MS;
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
    return { data, fromSuccess: bytes[FROM_SUCCESS_AT] === 1 };
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Writes atomically, so that concurrent writers cannot mix their data. */
function write(file: string, sourceSum: number, { data, fromSuccess }: Saved): void {
  const header = Buffer.alloc(DATA_AT);
  header.writeUInt32LE(crc32(data, sourceSum));
  header[FROM_SUCCESS_AT] = Number(fromSuccess);
  const draft = join(dirname(file), `${process.pid}.tmp`);
  try {
    writeFileSync(draft, Buffer.concat([header, data]), { flag: "wx", mode: 0o600 });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
