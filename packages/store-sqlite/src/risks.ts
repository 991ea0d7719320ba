import { existsSync, statfsSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf } from "@awf/core";
import { foldersAbove } from "@awf/files/internal";
import { hasWalResetBug, sqliteVersion } from "./driver.ts";

/** By the file system type that Linux's `statfs` reports. */
const NETWORK_FILE_SYSTEMS = new Map([
  [0x6969, "NFS"],
  [0x517b, "SMB"],
  [0xff534d42, "SMB"],
  [0xfe534d42, "SMB"],
  [0x01021997, "9P"],
  [0x5346414f, "AFS"],
  [0x00c36400, "Ceph"],
]);

/**
 * Warnings of what could corrupt a record in `runRoot`, each with its next step. `runRoot` need not
 * exist yet.
 */
export function recordRisks(runRoot: string): string[] {
  return [driverRisk(), folderRisk(resolve(runRoot))].filter((risk) => risk !== undefined);
}

function driverRisk(): string | undefined {
  try {
    const version = sqliteVersion();
    if (!hasWalResetBug(version)) return undefined;
    return `SQLite ${version} has the WAL reset bug, which in rare cases corrupts a record. Use a Node with SQLite 3.51.3 or later, or install the latest better-sqlite3 beside awf.`;
  } catch (error) {
    return messageOf(error);
  }
}

function folderRisk(runRoot: string): string | undefined {
  if (process.platform !== "linux") return undefined;
  const folder = [runRoot, ...foldersAbove(runRoot)].find(existsSync) ?? "/";
  const kind = NETWORK_FILE_SYSTEMS.get(statfsSync(folder).type >>> 0);
  return (
    kind &&
    `${runRoot} is on a network folder (${kind}), where SQLite's locks are not safe. Set \`runRoot\` in awf.config.ts to a local folder.`
  );
}
