import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import type { AttemptProcess } from "@awf/core";
import { createOnce } from "@awf/files/internal";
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
  try {
    createOnce(join(home, ID_FILE), crypto.randomUUID());
  } catch {
    // The folder cannot be written.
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
