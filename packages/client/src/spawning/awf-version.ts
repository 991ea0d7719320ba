import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { foldersAbove } from "@awf/files/internal";

/** The version of the package whose `awf` command this script is. Nothing for any other file. */
export function awfVersionOf(script: string): string | undefined {
  try {
    const real = realpathSync(script);
    for (const folder of foldersAbove(real)) {
      const manifest = join(folder, "package.json");
      if (!existsSync(manifest)) continue;
      const { bin, version } = JSON.parse(readFileSync(manifest, "utf8"));
      if (typeof bin?.awf === "string" && resolve(folder, bin.awf) === real) return version;
    }
  } catch {
    // The script is gone, or is not in an awf package.
  }
  return undefined;
}

export function isVersionAtLeast(version: string | undefined, other = "0"): boolean {
  // The usual case. Returning early saves the milliseconds that `localeCompare` takes to load.
  if (version === other) return true;
  return version !== undefined && version.localeCompare(other, "en", { numeric: true }) >= 0;
}
