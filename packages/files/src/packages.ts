import { existsSync } from "node:fs";
import { join } from "node:path";
import { foldersAbove } from "./paths.ts";

/**
 * The package.json of the package that `importer` would get for `specifier`. It searches as `import`
 * does, where `require` would also look on NODE_PATH. Symlinks are not resolved, since an upgrade may
 * move the link and leave the old version in place.
 */
export function installedManifest(specifier: string, importer: string): string | undefined {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1);
  return foldersAbove(importer)
    .map((folder) => join(folder, "node_modules", ...name, "package.json"))
    .find((manifest) => existsSync(manifest));
}
