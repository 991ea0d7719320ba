import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import { defaultInstall, PACKAGES, PNPM, ROOT } from "./packages.mjs";

/**
 * Where `pack` puts a package: the default install in `folder`, and the rest in its `extras/`.
 * @param {import("./packages.mjs").Package} pkg
 * @param {string} folder
 */
export function tarballOf({ name, manifest }, folder) {
  const place = defaultInstall().has(manifest.name) ? "." : "extras";
  return join(folder, place, `awf-${name}-${manifest.version}.tgz`);
}

/**
 * The tarballs of the default install.
 * @param {string} folder
 */
export function tarballsIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".tgz"));
  return names.map((name) => join(folder, name));
}

/** The packages that come with `@awf/cli`. */
export const DEFAULT_PACKAGES = PACKAGES.filter(({ manifest }) =>
  defaultInstall().has(manifest.name),
);

/**
 * Packs built packages as they would be published, in place of what `folder` held.
 * @param {string} folder
 */
export async function pack(folder, packages = PACKAGES) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "extras"), { recursive: true });
  const filters = packages.map(({ manifest }) => `--filter=${manifest.name}`);
  const flags = ["--recursive", ...filters, "--pack-destination", folder];
  await execa(PNPM, ["pack", ...flags], { cwd: ROOT });
  for (const each of packages) {
    const tarball = tarballOf(each, folder);
    renameSync(join(folder, basename(tarball)), tarball);
  }

  // npm lets one tarball satisfy another's dependency, where pnpm would ask the registry.
  const overrides = DEFAULT_PACKAGES.map(
    (each) => `  "${each.manifest.name}": ${JSON.stringify(`file:${tarballOf(each, folder)}`)}`,
  );
  const settings = ["overrides:", ...overrides, "onlyBuiltDependencies:", "  - better-sqlite3"];
  writeFileSync(join(folder, "pnpm-workspace.yaml"), `${settings.join("\n")}\n`);
}
