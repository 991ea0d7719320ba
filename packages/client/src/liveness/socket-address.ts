import { mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";

/**
 * The longest socket path on macOS, which is below Linux's. Node silently truncates a longer one.
 */
const LONGEST_ADDRESS = 103;

/** Calls `use` with a path to `socket` that is short enough to bind or connect to. */
export async function withSocketAddress<Result>(
  socket: string,
  use: (address: string) => Promise<Result>,
): Promise<Result> {
  if (fitsAddress(socket)) return use(socket);
  const name = basename(socket);
  const base = fitsAddress(join(tmpdir(), "awf-XXXXXX", "to", name)) ? tmpdir() : "/tmp";
  const folder = await mkdtemp(join(base, "awf-"));
  try {
    await symlink(dirname(socket), join(folder, "to"));
    return await use(join(folder, "to", name));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function fitsAddress(address: string): boolean {
  return Buffer.byteLength(address) <= LONGEST_ADDRESS;
}
