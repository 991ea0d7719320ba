import * as fs from "node:fs";
import { join } from "node:path";
import { errorCode } from "../error-code.ts";
import { MAX_REQUEST_BYTES } from "../protocol.ts";

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;

/**
 * A folder whose entries the agent can replace at any moment. Nothing here follows a symlink,
 * blocks, writes into an existing file or walks a subfolder. The agent must not be able to write
 * `root`.
 */
export class UntrustedFolder {
  readonly path: string;
  readonly #root: string;
  #setAside = 0;

  constructor(root: string) {
    this.#root = root;
    this.path = join(root, "io");
    fs.mkdirSync(this.path, { mode: 0o700 });
  }

  /** Makes the folder again if it was removed or replaced, and says whether it had to. */
  restore(): boolean {
    if (fs.lstatSync(this.path, { throwIfNoEntry: false })?.isDirectory()) return false;
    fs.rmSync(this.path, { force: true });
    fs.mkdirSync(this.path, { mode: 0o700 });
    return true;
  }

  /** In order of name. Names are bytes, since junk need not be valid UTF-8. */
  list(): fs.Dirent<Buffer>[] {
    return fs
      .readdirSync(this.path, { withFileTypes: true, encoding: "buffer" })
      .sort((a, b) => Buffer.compare(a.name, b.name));
  }

  has(name: string): boolean {
    return fs.lstatSync(join(this.path, name), { throwIfNoEntry: false }) !== undefined;
  }

  read(name: string): { bytes: Buffer } | { problem: string } {
    let fd: number | undefined;
    try {
      fd = fs.openSync(join(this.path, name), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
      const stats = fs.fstatSync(fd);
      if (!stats.isFile()) return { problem: "is not a regular file" };
      if (stats.size > MAX_REQUEST_BYTES) return { problem: "is too large" };
      const buffer = Buffer.allocUnsafe(stats.size);
      return { bytes: buffer.subarray(0, fs.readSync(fd, buffer)) };
    } catch (error) {
      return { problem: `cannot be read (${errorCode(error)})` };
    } finally {
      if (fd !== undefined) fs.closeSync(fd);
    }
  }

  /** Writes the file where the agent cannot reach, then renames it over whatever has the name. */
  put(name: string, value: unknown): void {
    const draft = join(this.#root, "draft");
    fs.writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
    try {
      fs.renameSync(draft, join(this.path, name));
    } catch {
      this.remove(name);
      fs.renameSync(draft, join(this.path, name));
    }
  }

  /** `false` if someone else removed it first. */
  remove(name: string | Buffer): boolean {
    const path = Buffer.concat([Buffer.from(`${this.path}/`), Buffer.from(name)]);
    try {
      fs.unlinkSync(path);
    } catch (error) {
      if (errorCode(error) === "ENOENT") return false;
      // A subfolder could become a symlink during a recursive delete. Move it out of the agent's
      // reach, where it is deleted with `root`.
      fs.renameSync(path, join(this.#root, `junk-${this.#setAside++}`));
    }
    return true;
  }
}
