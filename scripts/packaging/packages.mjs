import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {boolean} [private]
 * @property {Record<string, { types?: string }>} [exports]
 * @property {Record<string, string>} [dependencies]
 * @property {Record<string, string>} [optionalDependencies]
 */
/** @typedef {{ name: string, folder: string, manifest: Manifest }} Package */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The pnpm that `npm run setup` fetched. */
export const PNPM = join(ROOT, ".cache/pnpm/node_modules/.bin/pnpm");

/**
 * Every package that is published. Its `name` has no scope.
 * @type {Package[]}
 */
export const PACKAGES = readdirSync(join(ROOT, "packages"))
  .map((name) => ({ name, folder: join(ROOT, "packages", name) }))
  .filter(({ folder }) => existsSync(join(folder, "package.json")))
  .map((found) => ({
    ...found,
    manifest: JSON.parse(readFileSync(join(found.folder, "package.json"), "utf8")),
  }))
  .filter(({ manifest }) => !manifest.private);

/** The names of `@awf/cli` and of those of our packages that come with it. */
export function defaultInstall() {
  const names = new Set(["@awf/cli"]);
  for (const name of names) {
    const manifest = PACKAGES.find((each) => each.manifest.name === name)?.manifest;
    if (!manifest) throw new Error(`awf depends on ${name}, which is not a published package.`);
    const needed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
    for (const other of needed) if (other.startsWith("@awf/")) names.add(other);
  }
  return names;
}
