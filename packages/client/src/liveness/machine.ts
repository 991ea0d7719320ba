import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import type { AttemptProcess } from "@awf/core";
import { awfHome } from "../project/folders.ts";

const ID_FILE = "machine-id";

/** Also compares the machine id, since a laptop's or a container's host name can change. */
export function isThisMachine({ host, machine }: AttemptProcess): boolean {
  return host === hostname() || (machine !== undefined && machine === machineId(awfHome()));
}

/**
 * Creates the id if `home` has none. Gives `undefined` on failure, which leaves only the host name.
 */
export function ensureMachineId(home: string): string | undefined {
  const known = machineId(home);
  if (known !== undefined) return known;
  const draft = join(home, `${ID_FILE}.${crypto.randomUUID()}`);
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    writeFileSync(draft, crypto.randomUUID(), { flush: true });
    try {
      // Unlike a rename, this leaves alone an id that another process has just made.
      linkSync(draft, join(home, ID_FILE));
    } finally {
      rmSync(draft);
    }
  } catch {
    // Another process has made it, or the folder cannot be written.
  }
  return machineId(home);
}

function machineId(home: string): string | undefined {
  const own = textOf(join(home, ID_FILE));
  if (own === "") return undefined;
  // Machines may share a home over the network, so mix in the system's id, hashed because it is
  // secret. `node:crypto` is loaded only here, since it would slow every command.
  const { createHmac } = process.getBuiltinModule("node:crypto");
  return createHmac("sha256", own).update(textOf("/etc/machine-id")).digest("hex").slice(0, 32);
}

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
