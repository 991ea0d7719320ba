import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import type { Launch } from "@awf/core";
import { awfVersionOf, isVersionAtLeast } from "./awf-version.ts";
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
  if (own && !(hasNode && isVersionAtLeast(awfVersionOf(recorded.awf), awfVersionOf(own.awf))))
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
  return awfVersionOf(found) === undefined
    ? { ...withOwnNode, node: "/usr/bin/env", awf: found }
    : { ...withOwnNode, awf: realpathSync(found) };
}
