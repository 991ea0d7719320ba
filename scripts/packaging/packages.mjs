import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The pnpm that `npm run setup` fetched. */
export const PNPM = join(ROOT, ".cache/pnpm/node_modules/.bin/pnpm");

/** Every package that is published: `{ name, folder, manifest }`, where `name` has no scope. */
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
    const { manifest } = PACKAGES.find((each) => each.manifest.name === name);
    const needed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
    for (const other of needed) if (other.startsWith("@awf/")) names.add(other);
  }
  return names;
}
