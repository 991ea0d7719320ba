import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { newerNode } from "../../../scripts/newer-node.mjs";
import { pack } from "../../../scripts/packaging/tarballs.mjs";

declare module "vitest" {
  interface ProvidedContext {
    scratch: string;
    tarballs: string;
    /** One with its own SQLite, so that no install has to compile better-sqlite3. */
    node: string;
  }
}

export default async function packOnce({ provide }: TestProject) {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), "awf-packaging-")));
  provide("scratch", scratch);
  provide("tarballs", join(scratch, "tarballs"));
  provide("node", newerNode());
  await pack(join(scratch, "tarballs"));
  return () => rm(scratch, { recursive: true, force: true });
}
