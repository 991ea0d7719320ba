import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./programs.mjs";

export const AWF = join(ROOT, "packages", "cli", "bin", "awf.js");

/**
 * Gives a scratch project the two packages that a cluster's configuration imports.
 * @param {string} project
 */
export function linkClusterPackages(project) {
  const scope = join(project, "node_modules", "@awf");
  mkdirSync(scope, { recursive: true });
  for (const name of ["store-postgres", "temporal"])
    symlinkSync(join(ROOT, "packages", name), join(scope, name));
}
