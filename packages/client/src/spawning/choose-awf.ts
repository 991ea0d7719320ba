import { existsSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Launch } from "@awf/core";
import { ownAwf } from "./own-awf.ts";

type Waking = NonNullable<Launch["waking"]>;

/**
 * Chooses the awf that wakes a run. The recorded awf comes first, since the project's optional
 * packages are installed beside it. If that is gone or older, this process's own awf is used. A
 * program that only uses the client has no awf of its own, and searches its `PATH`.
 */
export function chooseAwf(recorded: Waking): Waking {
  const hasNode = existsSync(recorded.node);
  // The harnesses that npm installed have moved with Node, and need it on the PATH.
  const path = hasNode ? recorded.path : [recorded.path, dirname(process.execPath)].join(delimiter);
  const withOwnNode = { ...recorded, node: process.execPath, path };

  const own = ownAwf();
  if (own && !(hasNode && isAtLeast(versionOf(recorded.awf), versionOf(own.awf))))
    return { ...withOwnNode, ...own };
  if (existsSync(recorded.awf)) return hasNode ? recorded : withOwnNode;

  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const found = folders.map((folder) => resolve(folder, "awf")).find((file) => existsSync(file));
  if (found === undefined) {
    throw new Error(
      `The awf that ran it, ${recorded.awf}, is gone, and there is no other on the PATH. Install awf again.`,
    );
  }
  // pnpm and version managers put a shell script on the PATH, which Node cannot run.
  return versionOf(found) === undefined
    ? { ...withOwnNode, node: "/usr/bin/env", awf: found }
    : { ...withOwnNode, awf: realpathSync(found) };
}

function isAtLeast(version: string | undefined, other = "0"): boolean {
  // The usual case. Returning early saves the milliseconds that `localeCompare` takes to load.
  if (version === other) return true;
  return version !== undefined && version.localeCompare(other, "en", { numeric: true }) >= 0;
}

/** The version of the package whose `awf` command this script is. Nothing for any other file. */
function versionOf(script: string): string | undefined {
  try {
    const real = realpathSync(script);
    for (let folder = dirname(real); folder !== dirname(folder); folder = dirname(folder)) {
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
