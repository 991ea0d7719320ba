import { execFileSync } from "node:child_process";
import { closeSync, constants, linkSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";

interface Fifo {
  readonly fd: number;
  /** The FIFO's hard links that are in use. */
  readonly paths: Set<string>;
}

/**
 * All channels share one FIFO, so that an agent costs neither a descriptor nor a `mkfifo` process.
 */
let latest: Fifo | undefined;

/**
 * Puts a FIFO at `path`, and holds it open until the returned function is called. The open FIFO
 * tells `wfa` that this process is alive, even while it is blocked or stopped and cannot update the
 * status file. The kernel closes the FIFO however this process dies.
 */
export function holdLifeline(path: string): () => void {
  mkdirSync(dirname(path), { mode: 0o700 });
  const fifo = linkTo(latest, path) ?? makeFifo(path);
  if (!fifo) return () => undefined;
  latest = fifo;
  fifo.paths.add(path);
  return () => {
    if (fifo.paths.delete(path) && fifo.paths.size === 0) closeSync(fifo.fd);
  };
}

function linkTo(fifo: Fifo | undefined, path: string): Fifo | undefined {
  const [existing] = fifo?.paths ?? [];
  if (existing === undefined) return undefined;
  try {
    linkSync(existing, path);
    return fifo;
  } catch {
    // The FIFO is on another file system, or has been removed.
    return undefined;
  }
}

function makeFifo(path: string): Fifo | undefined {
  try {
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
    execFileSync("mkfifo", ["-m", "600", path], { env, stdio: "ignore" });
    return { fd: openSync(path, constants.O_RDWR | constants.O_NONBLOCK), paths: new Set() };
  } catch {
    // Without a FIFO, the status file's pulse is the only sign of life.
    return undefined;
  }
}
