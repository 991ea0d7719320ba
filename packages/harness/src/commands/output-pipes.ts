import { closeSync, constants, openSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { Socket, type SocketConstructorOpts } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { runCommand } from "../run-command.ts";

const CHUNK_BYTES = 64 * 1024;

export interface OutputPipe {
  /** For the child. Close it once the child has started. */
  readonly descriptor: number;
  readonly reader: Readable;
}

/**
 * Opens a named pipe for each listener. A chunk is only valid during the listener's call. Returns
 * no pipes if they cannot be made, or on a system other than Linux, which does not need them.
 *
 * Node's own "pipes" to a child are sockets, and on Linux a script's `> /dev/stderr` fails on a
 * socket. Node also allocates every chunk, so a flood of output piles up garbage.
 */
export async function openOutputPipes(
  listeners: readonly ((chunk: Buffer) => void)[],
): Promise<OutputPipe[]> {
  if (process.platform !== "linux") return [];
  const folder = await mkdtemp(join(tmpdir(), "awf-pipes-")).catch(() => undefined);
  if (folder === undefined) return [];
  const pipes: OutputPipe[] = [];
  try {
    const pathOf = (index: number): string => join(folder, String(index));
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
    await runCommand("mkfifo", [...listeners.keys()].map(pathOf), { env });
    for (const [index, listener] of listeners.entries()) pipes.push(open(pathOf(index), listener));
    return pipes;
  } catch {
    for (const { descriptor, reader } of pipes) {
      closeSync(descriptor);
      reader.destroy();
    }
    return [];
  } finally {
    await rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
}

function open(path: string, listener: (chunk: Buffer) => void): OutputPipe {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const descriptor = openSync(path, constants.O_WRONLY);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const onread = { buffer, callback: (length: number) => listener(buffer.subarray(0, length)) };
  const options = { fd, readable: true, writable: false, onread } as SocketConstructorOpts;
  return { descriptor, reader: new Socket(options).on("error", () => {}).resume() };
}
