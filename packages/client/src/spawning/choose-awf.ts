import { existsSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Launch } from "@awf/core";
import { ownAwf } from "./own-awf.ts";

type Waking = NonNullable<Launch["waking"]>;

/**
 * The awf that wakes a run. The recorded one has the project's optional packages beside it, so it
 * comes first, unless it is gone or older than this process's own. A program that only has the client
 * has none of its own, and looks on its `PATH`.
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
  // The usual case, which spares a reply the milliseconds of loading the locales.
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
    // It is gone, or no package of ours.
  }
  return undefined;
}
