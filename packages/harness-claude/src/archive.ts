import { createHash } from "node:crypto";
import { constants } from "node:fs";
import {
  type FileHandle,
  mkdir,
  open,
  readdir,
  readFile,
  readlink,
  realpath,
} from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SessionOptions, SessionRef } from "@awf/harness";
import { messageOf, writePrivateFile } from "@awf/harness/internal";
import { configFolder, SANDBOXED, SESSION_ID } from "./home.ts";
import { readMemo } from "./memo.ts";

/** claude writes its session file a moment after it reports the end of a turn. */
const FLUSH_WAITS_MS = [200, 800, 3000];
/**
 * Keeps copies of claude's session files, which claude deletes after `cleanupPeriodDays`. Never
 * throws.
 */
export class Archive {
  readonly #options: SessionOptions;
  #copying: Promise<unknown> = Promise.resolve();
  #postponed = new AbortController();

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  /** Schedules a copy after a turn, in case awf is killed before it releases the session. */
  keepSoon(ref: SessionRef): void {
    this.#postponed.abort();
    this.#postponed = new AbortController();
    const { signal } = this.#postponed;
    const tries = async () => {
      for (const ms of FLUSH_WAITS_MS) {
        await sleep(ms, undefined, { signal, ref: false });
        if (await this.#enqueue(ref)) return;
      }
    };
    tries().catch(() => {});
  }

  async keep(ref: SessionRef): Promise<void> {
    this.#postponed.abort();
    await this.#enqueue(ref);
  }

  /** Puts the session's file back if claude has deleted it, and the copy has the last turn. */
  async restore(ref: SessionRef): Promise<void> {
    if (!SESSION_ID.test(ref.id)) return;
    try {
      // Touch the file, because claude deletes long-unchanged files as it starts.
      const now = new Date();
      if (await this.#withFile(ref.id, (file) => file.utimes(now, now).then(() => true))) return;
      const copy = await this.#currentCopy(ref);
      if (!copy) return;
      let folder = await this.#root();
      for (const name of [...this.#belowRoot(), ref.cwd.replace(/[^a-z\d]/gi, "-").slice(0, 200)]) {
        folder = join(folder, name);
        await mkdir(folder, { recursive: true, mode: 0o700 });
        if (this.#sandboxed && (await realpath(folder)) !== folder) {
          throw new Error(`${folder} is a symlink.`);
        }
      }
      writePrivateFile(join(folder, `${ref.id}.jsonl`), copy);
    } catch (error) {
      this.#warn(`Could not restore claude's session ${ref.id}`, error);
    }
  }

  async #currentCopy(ref: SessionRef): Promise<Buffer | undefined> {
    // A fork's original has an archive of its own.
    const folders = new Set([this.#options.archive, readMemo(ref.memo).archive]);
    for (const folder of folders) {
      const copy = folder && (await readFile(this.#copyIn(folder, ref)).catch(() => undefined));
      if (copy && isCurrent(copy, ref)) return copy;
      if (copy) this.#options.warn?.(`The copy of claude's session ${ref.id} lacks its last turn.`);
    }
    return undefined;
  }

  /**
   * The copy's path depends on `CLAUDE_CONFIG_DIR`: another login must not be given this session.
   */
  #copyIn(archive: string, { id }: SessionRef): string {
    const own = !this.#sandboxed && this.#options.env.CLAUDE_CONFIG_DIR;
    const suffix = own
      ? `-${createHash("sha256").update(resolve(own)).digest("hex").slice(0, 8)}`
      : "";
    return join(archive, `claude-${id}${suffix}.jsonl`);
  }

  #enqueue(ref: SessionRef): Promise<boolean> {
    const copied = this.#copying.then(() => this.#copy(ref));
    this.#copying = copied;
    return copied;
  }

  /** False if the file does not have the last turn yet. */
  async #copy(ref: SessionRef): Promise<boolean> {
    const { archive } = this.#options;
    if (archive === undefined || !SESSION_ID.test(ref.id)) return true;
    try {
      const session = await this.#withFile(ref.id, (file) => file.readFile());
      if (!session || !isCurrent(session, ref)) return false;
      await mkdir(archive, { recursive: true, mode: 0o700 });
      writePrivateFile(
        this.#copyIn(archive, ref),
        session.subarray(0, session.lastIndexOf("\n") + 1),
      );
    } catch (error) {
      this.#warn(`Could not keep a copy of claude's session ${ref.id}`, error);
    }
    return true;
  }

  /**
   * Searches every project folder, because the session may have begun in, or moved to, another one.
   */
  async #withFile<T>(id: string, use: (file: FileHandle) => Promise<T>): Promise<T | undefined> {
    const projects = join(await this.#root(), ...this.#belowRoot());
    for (const project of await readdir(projects).catch(() => [])) {
      const path = join(projects, project, `${id}.jsonl`);
      const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch(() => {});
      if (!file) continue;
      try {
        if (this.#sandboxed && (await realPathOf(file, path)) !== path) continue;
        if ((await file.stat()).isFile()) return await use(file);
      } finally {
        await file.close();
      }
    }
    return undefined;
  }

  /** A sandboxed agent could symlink any part of its home to the user's files. */
  get #sandboxed(): boolean {
    return this.#options.env[SANDBOXED] !== undefined;
  }

  async #root(): Promise<string> {
    const folder = configFolder(this.#options.env);
    return this.#sandboxed ? realpath(dirname(folder)) : folder;
  }

  #belowRoot(): string[] {
    return this.#sandboxed ? [".claude", "projects"] : ["projects"];
  }

  #warn(what: string, error: unknown): void {
    this.#options.warn?.(`${what}: ${messageOf(error)}`);
  }
}

function isCurrent(session: Buffer, ref: SessionRef): boolean {
  const { lastEntry } = readMemo(ref.memo);
  const at = lastEntry === undefined ? 0 : session.indexOf(`"uuid":"${lastEntry}"`);
  return at >= 0 && session.includes("\n", at);
}

/** Linux can say which file was opened, even if a symlink has been replaced since. */
function realPathOf(file: FileHandle, path: string): Promise<string> {
  return readlink(`/proc/self/fd/${file.fd}`).catch(() => realpath(path));
}
